#include "gui/pages/experiment/experiment_details.h"

#include "gui/editor/key_help.h"
#include "gui/editor/yaml_highlighter.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"
#include "gui/pages/shared/annotation_form.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStringListModel>

namespace thresher::gui {

ExperimentDetails::ExperimentDetails(AppContext& app)
    : m_app(app), m_annotation(new AnnotationForm), m_project(makeField(tr("Project"), tr("None"))),
      m_direction(makeChoice(tr("Direction"), {tr("Smaller is better"), tr("Larger is better")})),
      m_scoring(makeChoice(tr("Score"),
                           {tr("by the best validation"), tr("by the last validation"), tr("by the recent mean")})),
      m_config(makeTextView(tr("Config"))), m_source(new LineLabel(TextRole::Caption)) {
    QHBoxLayout* share = row({});
    for (const auto& [key, name] :
         {std::pair{"priority", tr("Priority")}, {"weight", tr("Weight")}, {"max_slots", tr("Slot limit")}}) {
        QLineEdit* field = m_share[key] = makeField(name);
        field->setToolTip(asToolTip(helpFor({"resources", key})));
        share->addWidget(makeTag(TextRole::Caption, name));
        share->addWidget(field, 1);
        connect(field, &QLineEdit::editingFinished, this, [this, field, key] {
            if (field->isModified()) {
                field->setModified(false);
                const auto number = numberIn(field->text());
                m_app.session().request(
                    api::Reconfigure{m_experiment,
                                     {key + ("=" + (number ? exactText(*number) : field->text().toStdString()))}},
                    this);
            }
        });
    }
    m_project->setCompleter(new QCompleter(QStringList(), this));
    connect(m_project, &QLineEdit::editingFinished, this, &ExperimentDetails::saveProject);
    connect(m_direction, &QComboBox::activated, this, [this](int index) {
        m_app.session().request(
            api::Reconfigure{m_experiment, {index == 0 ? "smaller_is_better=true" : "smaller_is_better=false"}}, this);
    });
    connect(m_scoring, &QComboBox::activated, this, [this](int index) {
        m_app.session().request(
            api::Reconfigure{m_experiment, {"score=" + nameOf(static_cast<SearcherConfig::Scoring>(index))}}, this);
    });
    m_config->setLineWrapMode(QPlainTextEdit::NoWrap);
    new YamlHighlighter(m_config->document());
    layOutTab(this,
              {row({{new Card(column({{m_annotation, 1},
                                      row({makeTag(TextRole::Caption, tr("Project")), {m_project, 1}}),
                                      row({makeTag(TextRole::Caption, tr("Ranking")), m_direction, m_scoring, {}}),
                                      share})),
                     1},
                    {column({{m_config, 1}, m_source}, 4), 1}})});
}

void ExperimentDetails::saveProject() {
    const std::string project = m_project->text().trimmed().toStdString();
    if (std::exchange(m_savedProject, project) != project) {
        m_app.session().requestUntilAnswered(api::Annotate{.experiment = m_experiment, .project = project},
                                             &m_app.session());
    }
}

void ExperimentDetails::setExperiment(const api::ExperimentView& experiment) {
    if (m_experiment != experiment.id) {
        saveProject();
    }
    const bool isOther = std::exchange(m_experiment, experiment.id) != experiment.id;
    if (isOther) {
        setConfig({});
    }
    m_annotation->setSubject(
        QString::number(numberOf(experiment.id)), {experiment.name, experiment.labels, experiment.notes},
        [&session = m_app.session(), id = experiment.id](const Annotation& before, const Annotation& after) {
            // Apart, so that a name which is refused does not take the notes with it.
            session.requestUntilAnswered(api::Annotate{id, {}, after.labels, after.notes}, &session);
            if (after.name != before.name) {
                session.requestUntilAnswered(api::Annotate{id, after.name}, &session);
            }
        });
    if (isOther || !m_project->hasFocus()) {
        m_project->setText(textOf(experiment.project));
        m_savedProject = m_project->text().trimmed().toStdString();
        qobject_cast<QStringListModel*>(m_project->completer()->model())->setStringList(m_app.experiments().projects());
    }
    m_direction->setCurrentIndex(experiment.smallerIsBetter ? 0 : 1);
    m_scoring->setCurrentIndex(static_cast<int>(experiment.scoring));
    for (const auto& [key, value] : std::map<std::string, Json>{
             {"priority", experiment.priority}, {"weight", experiment.weight}, {"max_slots", experiment.maxSlots}}) {
        if (QLineEdit* field = m_share.at(key); isOther || !field->hasFocus()) {
            field->setText(value.is_null() ? QString()
                                           : textOf(displayText(value)).replace('.', QLocale().decimalPoint()));
        }
        m_share.at(key)->setEnabled(!hasEnded(experiment.state));
    }
}

void ExperimentDetails::setConfig(const api::Config& config) {
    QString text = textOf(std::string(config.text.view()));
    for (const std::string& assignment : config.overrides) {
        text += "\n# --set " + textOf(assignment).simplified();
    }
    m_config->setPlainText(text);
    m_source->setText((gitText(config.git) + "   " + textOf(config.codeFolder)).trimmed());
}

} // namespace thresher::gui
