#include "gui/pages/experiments/trash_dialog.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"

namespace thresher::gui {

TrashDialog::TrashDialog(AppContext& app, QWidget* parent)
    : QDialog(parent), m_app(app),
      m_table(makeListing(tr("Trash"), {tr("Experiment"), tr("Trials"), tr("Kept until")})),
      m_placeholder(new Placeholder(m_table)),
      m_restore(makeAction(this, tr("Restore"), "back", [this] { apply(current().id, api::Action::Restore); })),
      m_purge(makeAction(this, tr("Delete for good…"), "trash", [this] {
          confirm(
              this,
              tr("Delete “%1” for good, with its metrics, logs, checkpoints and outputs?").arg(textOf(current().name)),
              tr("Delete it"), [this, id = current().id] { apply(id, api::Action::Purge); });
      })) {
    setWindowTitle(tr("Trash"));
    setAttribute(Qt::WA_DeleteOnClose);
    widenFirstColumn(*m_table);
    layOutPage(
        *this,
        {makeTag(TextRole::Title, windowTitle()),
         {m_table, 1},
         row({makeButton(m_restore), makeButton(m_purge), {}, makeButton(tr("Close"), {}, [this] { reject(); })})});
    resize(720, 420);
    m_placeholder->showLoading();
    load();
}

void TrashDialog::load() {
    m_restore->setEnabled(false);
    m_purge->setEnabled(false);
    m_app.session().request(
        api::ListExperiments{.inTrash = true}, this,
        [this](const api::Experiments& list) {
            m_trashed = list.experiments;
            std::ranges::sort(m_trashed, std::greater{}, &api::ExperimentView::expires);
            trimListing(*m_table, static_cast<int>(m_trashed.size()));
            for (int place = 0; place < std::ssize(m_trashed); ++place) {
                const api::ExperimentView& one = m_trashed[place];
                setListingRow(*m_table, place,
                              {"#" + QString::number(numberOf(one.id)) + " " + textOf(one.name),
                               valueText(one.endedTrials()), timeText(one.expires.value_or(0))});
            }
            m_table->setCurrentItem(m_table->topLevelItem(0));
            m_restore->setEnabled(!m_trashed.empty());
            m_purge->setEnabled(!m_trashed.empty());
            if (m_trashed.empty()) {
                m_placeholder->showMessage("trash", tr("The trash is empty"),
                                           tr("A deleted experiment stays here for a week."));
            } else {
                m_placeholder->hide();
            }
        },
        [this](const Message& error) { m_placeholder->showFailure(textOf(error), [this] { load(); }); });
}

void TrashDialog::apply(ExperimentId id, api::Action action) {
    m_app.session().request(
        api::ChangeExperiment{id, action}, this, [this](const api::ExperimentView& /*changed*/) { load(); },
        [this](const Message& error) { m_placeholder->showFailure(textOf(error), [this] { load(); }); });
}

const api::ExperimentView& TrashDialog::current() const {
    return m_trashed.at(std::max(0, currentRowOf(*m_table)));
}

} // namespace thresher::gui
