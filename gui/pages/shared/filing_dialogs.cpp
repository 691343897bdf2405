#include "gui/pages/shared/filing_dialogs.h"

#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>

namespace thresher::gui {

ProjectDialog::ProjectDialog(const ExperimentModel& experiments, const std::vector<ExperimentId>& ids,
                             std::function<void(BulkRequest)> apply, QWidget* parent)
    : RequestDialog(parent, tr("Move %n experiment(s) to a project", nullptr, static_cast<int>(ids.size())),
                    tr("Choose a project, or type a new name. With no name, they belong to none."), tr("Move")),
      m_apply(std::move(apply)), m_project(makeChoice(tr("Project"), experiments.projects())) {
    m_project->setEditable(true);
    // Completing in place would turn a new "vit" into the "vit-large" that exists.
    m_project->completer()->setCompletionMode(QCompleter::PopupCompletion);
    const api::ExperimentView* first = experiments.find(ids.front());
    m_project->setCurrentText(first != nullptr ? textOf(first->project) : QString());
    addRow(tr("Project"), m_project);
    m_project->setFocus();
}

void ProjectDialog::send() {
    m_apply([project = m_project->currentText().trimmed().toStdString()](Client& client, ExperimentId id) {
        client.call(api::Annotate{.experiment = id, .project = project});
    });
    accept();
}

LabelsDialog::LabelsDialog(const ExperimentModel& experiments, const std::vector<ExperimentId>& ids,
                           std::function<void(BulkRequest)> apply, QWidget* parent)
    : RequestDialog(parent, tr("Label %n experiment(s)", nullptr, static_cast<int>(ids.size())),
                    tr("Their other labels stay."), tr("Apply")),
      m_apply(std::move(apply)), m_added(makeField(tr("Labels to add"), tr("With commas between them"))),
      m_removed(makeField(tr("Labels to remove"))) {
    std::set<std::string> present;
    for (const ExperimentId id : ids) {
        if (const api::ExperimentView* experiment = experiments.find(id)) {
            present.insert(experiment->labels.begin(), experiment->labels.end());
        }
    }
    m_removed->setPlaceholderText(present.empty() ? QString()
                                                  : tr("Of these: %1").arg(listText({present.begin(), present.end()})));
    addRow(m_added->accessibleName(), m_added);
    addRow(m_removed->accessibleName(), m_removed);
    m_added->setFocus();
}

void LabelsDialog::send() {
    m_apply([removed = labelsIn(m_removed->text()), added = labelsIn(m_added->text())](
                Client& client, ExperimentId id) { client.call(api::ChangeLabels{id, removed, added}); });
    accept();
}

} // namespace thresher::gui
