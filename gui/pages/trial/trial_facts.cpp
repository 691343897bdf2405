#include "gui/pages/trial/trial_facts.h"

#include "common/os/places.h"
#include "common/os/process.h"
#include "gui/client/job.h"
#include "gui/look/display.h"
#include "gui/look/tables.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QScrollArea>

namespace thresher::gui {
namespace {

using FactPairs = std::vector<std::pair<QString, QString>>;

FactPairs pairsOf(const Json& nested) {
    FactPairs pairs;
    const Json values = flattenMaps(nested);
    for (const auto& [name, value] : values.items()) {
        pairs.emplace_back(textOf(name), value.is_number_float() ? QLocale().toString(value.get<double>(), 'g', 8)
                                                                 : valueText(value));
    }
    return pairs;
}

/// The table is as tall as its rows, so that the card scrolls as one.
void listPairs(QTreeWidget& table, const FactPairs& pairs) {
    int count = 0;
    for (const auto& [name, value] : pairs) {
        if (!value.isEmpty()) {
            setListingRow(table, count++, {name, value})->setToolTip(0, asToolTip(name));
        }
    }
    trimListing(table, count);
    const int letter = table.fontMetrics().averageCharWidth();
    table.resizeColumnToContents(0);
    table.setColumnWidth(0, std::clamp(table.columnWidth(0), 19 * letter, 28 * letter));
    table.setFixedHeight((count * std::max(0, table.sizeHintForRow(0))) + 8);
}

} // namespace

TrialFacts::TrialFacts(Workspace workspace)
    : m_workspace(std::move(workspace)), m_hyperparameters(makeListing(tr("Hyperparameters"), {{}, {}})),
      m_options(makeListing(tr("Parsed options"), {{}, {}})),
      m_optionsTitle(makeTag(TextRole::Heading, m_options->accessibleName())),
      m_facts(makeListing(tr("Ran on"), {{}, {}})), m_command(makeField(tr("Command that reproduces it"))) {
    for (QTreeWidget* table : {m_hyperparameters, m_options, m_facts}) {
        table->setHeaderHidden(true);
        table->setTextElideMode(Qt::ElideMiddle);
        table->setFrameShape(QFrame::NoFrame);
        table->setAlternatingRowColors(false);
        table->setSelectionMode(QAbstractItemView::ExtendedSelection);
        table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }
    m_command->setReadOnly(true);
    m_command->setFont(fontFor(TextRole::Code));
    QScrollArea* lists =
        makeScrollArea(widgetOf(column({makeTag(TextRole::Heading, m_hyperparameters->accessibleName()),
                                        m_hyperparameters,
                                        m_optionsTitle,
                                        m_options,
                                        makeTag(TextRole::Heading, m_facts->accessibleName()),
                                        m_facts,
                                        {}},
                                       4)));
    lists->widget()->setBackgroundRole(QPalette::Base);
    setLayout(
        column({{lists, 1},
                makeTag(TextRole::Heading, tr("Reproduce it")),
                row({m_command, makeIconButton(tr("Copy the command"), "copy",
                                               [this] { QApplication::clipboard()->setText(m_command->text()); })},
                    4)},
               4));
    layout()->setContentsMargins(12, 12, 12, 12);
}

void TrialFacts::setTrial(TrialId trial) {
    for (QTreeWidget* table : {m_hyperparameters, m_options, m_facts}) {
        table->clear();
    }
    m_optionsTitle->hide();
    m_options->hide();
    m_command->setText(textOf(shellWord(programFolder() / "thresher") + " --workspace " +
                              shellWord(m_workspace.root()) + " trial reproduce " + std::to_string(numberOf(trial))));
    m_command->setCursorPosition(0);
    m_command->setToolTip(asToolTip(m_command->text()));
}

void TrialFacts::setFacts(const api::TrialDetail& detail, const GitState& git) {
    const api::TrialView& trial = detail.trial;
    const bool hasOptions = !trial.options.empty();
    listPairs(*m_options, pairsOf(hasOptions ? Json::parse(trial.options, nullptr, false) : Json::object()));
    m_optionsTitle->setVisible(hasOptions);
    m_options->setVisible(hasOptions);

    auto pairs = pairsOf(trial.hparams);
    pairs.emplace_back(tr("trial seed"), QString::number(trial.seed));
    pairs.emplace_back(tr("chosen by"), textOf(trial.candidate.draw.value_or(Draw{}).origin));
    listPairs(*m_hyperparameters, pairs);

    const api::RunView run = detail.runs.empty() ? api::RunView{} : detail.runs.back();
    auto facts = run.facts;
    pairs = {{tr("Server"), run.agent.empty() ? QString() : serverText(run.agent)}};
    for (const auto& [key, name] : {std::pair{"host", tr("Host")},
                                    {"gpu", tr("GPU")},
                                    {"driver", tr("Driver")},
                                    {"system", tr("System")},
                                    {"agent", tr("Agent")}}) {
        pairs.emplace_back(name, textOf(facts[key]));
        facts.erase(key);
    }
    pairs.emplace_back(tr("Commit"), gitText(git));
    pairs.emplace_back(tr("Revision"), trial.revision > 1 ? valueText(trial.revision) : QString());
    for (const auto& [library, version] : facts) {
        pairs.emplace_back(textOf(library), textOf(version));
    }
    listPairs(*m_facts, pairs);
}

} // namespace thresher::gui
