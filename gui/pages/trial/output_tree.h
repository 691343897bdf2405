#pragma once

#include "gui/api/api.h"

#include <QTreeWidget>

#include <span>

namespace thresher::gui {

/// Files in their folders, with what each takes. A folder gets its rows when it is opened, so any number is quick.
class OutputTree : public QTreeWidget {
    Q_OBJECT

public:
    OutputTree();

    /// Open folders, the selection and the current row stay.
    void setFiles(std::vector<api::OutputFile> files, bool opensAll);
    /// Null on a folder. Valid until the files change.
    [[nodiscard]] const api::OutputFile* currentFile() const;
    /// The selected ones and those in selected folders, each once. Without a selection, all.
    [[nodiscard]] std::vector<const api::OutputFile*> chosenFiles() const;

private:
    /// A folder's path ends in a slash, and that of the top is empty.
    [[nodiscard]] std::span<const api::OutputFile> filesAt(const std::string& path) const;
    void fill(QTreeWidgetItem& folder);

    /// By path.
    std::vector<api::OutputFile> m_files;
};

} // namespace thresher::gui
