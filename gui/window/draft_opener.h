#pragma once

#include "gui/editor/draft.h"
#include "gui/models/app_context.h"

namespace thresher::gui {

class PageStack;

/// Reads a config in the background, and then shows it in the editor.
class DraftOpener : public QObject {
    Q_OBJECT

public:
    DraftOpener(AppContext& app, PageStack& pages);

    /// A config, a script or a project's folder.
    void openPath(const QString& path);
    /// These two ask the user for the path.
    void chooseFolder();
    void chooseConfig();
    /// Shows an open config, and drops the block into it.
    void applyBlock(const QString& file, const Block& block);

private:
    void openChosen(const QString& path);
    void openExample(const QString& name);
    void openFork(ExperimentId id, const std::optional<Block>& block);
    void openSearchFrom(ExperimentId job);
    /// `read` is called on another thread. The block is then applied to what it gives.
    void open(std::function<Draft()> read, const std::optional<Block>& block = {});

    AppContext& m_app;
    PageStack& m_pages;
};

} // namespace thresher::gui
