#include "gui/pages/trial/checkpoints_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/pages/shared/checkpoint_table.h"

#include <QAction>

namespace thresher::gui {

CheckpointsPane::CheckpointsPane(AppContext& app)
    : m_table(new CheckpointTable(tr("Checkpoints"),
                                  QStringList{tr("Checkpoint")} + CheckpointTable::usualColumns().mid(1))),
      m_placeholder(new Placeholder(m_table)) {
    QHBoxLayout* buttons = row({});
    const auto offer = [&](const QString& text, const QString& symbol,
                           const std::function<void(const api::CheckpointView&)>& callback) {
        m_actions << makeAction(this, text, symbol, [this, callback] { callback(api::CheckpointView(*current())); });
        buttons->addWidget(makeButton(m_actions.back()));
        return m_actions.back();
    };
    offer(tr("Download…"), "download",
          [&app](const api::CheckpointView& one) { Q_EMIT app.downloadWanted(one.experiment, one.trial, one.uuid); });
    offer(tr("Warm-start"), "flag", [&app](const api::CheckpointView& one) {
        Q_EMIT app.forkWanted(one.experiment, Block{Block::Kind::Checkpoint, {textOf(one.uuid)}});
    });
    offer(tr("Register…"), "box", [this, &app](const api::CheckpointView& one) { offerToRegister(app, one, this); });
    m_pin = offer({}, "pin", [this, &app](const api::CheckpointView& one) {
        app.session().request(api::ChangeCheckpoint{one.uuid, !one.isPinned}, this,
                              [this](const api::CheckpointView& /*changed*/) { Q_EMIT changed(); });
    });
    buttons->addStretch();
    m_table->addActions(m_actions);
    layOutTab(this, {buttons, m_table});
    connect(m_table, &QTreeWidget::currentItemChanged, this, [this] {
        m_picked = current() != nullptr ? current()->uuid : "";
        showActions();
    });
    connect(&app, &AppContext::modelRegistered, this, &CheckpointsPane::changed);
    showActions();
}

void CheckpointsPane::setCheckpoints(std::vector<api::CheckpointView> checkpoints, const std::string& best) {
    const QSignalBlocker quiet(m_table);
    m_stored = std::move(checkpoints);
    if (std::ranges::count(m_stored, m_picked, &api::CheckpointView::uuid) == 0) {
        m_picked.clear();
    }
    trimListing(*m_table, static_cast<int>(m_stored.size()));
    m_table->setCurrentItem(nullptr);
    for (int place = 0; place < std::ssize(m_stored); ++place) {
        const api::CheckpointView& one = m_stored[place];
        const bool isLatest = &one == &m_stored.back();
        QStringList roles{one.uuid == best && one.score ? tr("Best") : QString(), isLatest ? tr("Latest") : QString(),
                          one.isPinned ? tr("Pinned") : QString(), one.isRegistered ? tr("Registered") : QString()};
        roles.removeAll(QString());
        QStringList cells = CheckpointTable::cellsOf(one);
        cells.front() = roles.join(" · ");
        QTreeWidgetItem* item = m_table->setRow(place, one, cells);
        if (one.uuid == (m_picked.empty() ? best : m_picked) || (isLatest && current() == nullptr)) {
            m_table->setCurrentItem(item);
        }
    }
    if (m_stored.empty()) {
        m_placeholder->showMessage("flag", tr("No stored checkpoint"),
                                   tr("The checkpoint_storage.save_* keys decide which are kept."));
    } else {
        m_placeholder->hide();
    }
    showActions();
}

const api::CheckpointView* CheckpointsPane::current() const {
    const int place = currentRowOf(*m_table);
    return place >= 0 && place < std::ssize(m_stored) ? &m_stored[place] : nullptr;
}

void CheckpointsPane::showActions() {
    std::ranges::for_each(m_actions, [this](QAction* action) { action->setEnabled(current() != nullptr); });
    m_pin->setText(current() != nullptr && current()->isPinned ? tr("Unpin") : tr("Pin"));
}

} // namespace thresher::gui
