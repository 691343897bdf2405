#pragma once

#include "gui/editor/block_edits.h"
#include "gui/editor/config_document.h"
#include "gui/editor/earlier_results.h"
#include "gui/editor/script_options.h"
#include "gui/models/app_context.h"

#include <QTreeWidget>

namespace thresher::gui {

class Refresher;

/// The blocks to drag into a config. Among them are the script's options that the config leaves unused, and the best
/// trials and checkpoints of the config's own experiments.
class BlockPalette : public QTreeWidget {
    Q_OBJECT

public:
    BlockPalette(AppContext& app, const ConfigDocument& config, std::optional<ExperimentId> forkOf);

    /// Called whenever a config without errors has had its code listed.
    void setCodeFolder(const fs::path& folder);

Q_SIGNALS:
    /// By a double click or Enter, for those who do not drag.
    void chosen(const thresher::gui::Block& block);

protected:
    void showEvent(QShowEvent* event) override;
    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override;

private:
    QTreeWidgetItem* addGroup(const QString& title);
    void addFixedBlocks();
    void readOptions();
    void listOptions();
    void listResults(const std::vector<EarlierResult>& results);

    const ConfigDocument& m_config;
    ScriptCall m_call;
    std::vector<ScriptOption> m_options;
    ConfigKin m_kin;
    QTreeWidgetItem* m_optionGroup = nullptr;
    QTreeWidgetItem* m_resultGroup = nullptr;
    Refresher* m_results = nullptr;
};

} // namespace thresher::gui
