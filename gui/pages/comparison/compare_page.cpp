#include "gui/pages/comparison/compare_page.h"

#include "common/config/yaml.h"
#include "gui/client/code_snapshot.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/models/comparison.h"
#include "gui/pages/comparison/diff_view.h"
#include "gui/pages/shared/curves_pane.h"

#include <QComboBox>
#include <QSplitter>
#include <QTabWidget>

namespace thresher::gui {
namespace {

/// With the trial's own values in place of the search space.
DiffView::Files configOf(Client& client, const api::TrialView& trial) {
    Json config = client.call(api::GetConfig{trial.experiment, trial.revision}).config;
    config["hyperparameters"] = trial.hparams;
    return {{"config", writeYaml(config)}};
}

QString configDifferences(Client& client, const api::TrialView& from, const api::TrialView& to) {
    return DiffView::differences(configOf(client, from), configOf(client, to));
}

QString codeDifferences(Client& client, const api::TrialView& from, const api::TrialView& to) {
    return DiffView::differences(fetchCode(client, from.experiment, from.revision),
                                 fetchCode(client, to.experiment, to.revision));
}

QString packageDifferences(Client& client, const api::TrialView& from, const api::TrialView& to) {
    std::map<std::string, QStringList> lines;
    const std::array lists{client.call(api::GetTrial{from.id}).packages, client.call(api::GetTrial{to.id}).packages};
    for (const int side : {0, 1}) {
        if (lists.at(side).empty()) {
            return ComparePage::tr("Trial %1 has recorded no packages.").arg(idText(side == 0 ? from.id : to.id));
        }
        for (const auto& [name, version] : lists.at(side)) {
            const auto other = lists.at(1 - side).find(name);
            if (other == lists.at(1 - side).end() || other->second != version) {
                lines[name] << (side == 0 ? "- " : "+ ") + textOf(name) + " " + textOf(version);
            }
        }
    }
    QStringList all;
    std::ranges::for_each(lines, [&](const auto& one) { all << one.second; });
    return all.join('\n');
}

} // namespace

ComparePage::ComparePage(AppContext& app)
    : m_app(app), m_table(makeListing(tr("Compared trials"), {{}})), m_curves(new CurvesPane(app.session())),
      m_sides{makeChoice(tr("From")), makeChoice(tr("To"))},
      m_refresher(new Refresher(app.session(), this, 500, [this] { load(); })) {
    QTabWidget* tabs = makeTabs(tr("Views"));
    tabs->addTab(m_curves, tr("Curves"));
    tabs->addTab(makeDiff(tr("Differences in the config"), configDifferences), tr("Config"));
    tabs->addTab(makeDiff(tr("Differences in the code"), codeDifferences), tr("Code"));
    tabs->addTab(makeDiff(tr("Differences in the packages"), packageDifferences), tr("Packages"));
    QWidget* sides = widgetOf(row({m_sides[0], makeTag(TextRole::Caption, "→"), m_sides[1]}), {0, 0, 0, 4});
    tabs->setCornerWidget(sides);
    sides->hide();
    m_body = makeSplitter(Qt::Vertical, "compare", {{m_table, 25}, {tabs, 75}});
    QWidget* room = widgetOf(column({m_body}));
    m_placeholder = new Placeholder(room);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    QAction* remove = makeAction(
        this, tr("Remove the selected"), "minus",
        [this] {
            std::set<TrialId> selected;
            for (QTreeWidgetItem* item : m_table->selectedItems()) {
                selected.insert(m_trials.at(m_table->indexOfTopLevelItem(item)).id);
            }
            m_app.comparison().remove(selected);
        },
        QKeySequence::Delete);
    remove->setEnabled(false);
    m_table->addAction(remove);
    layOutPage(*this, {row({{makeTag(TextRole::Title, tr("Comparison")), 1},
                            makeButton(remove),
                            makeButton(tr("Clear"), "close", [this] { m_app.comparison().setMembers({}); })}),
                       {room, 1}});
    showFailuresIn(m_placeholder, m_refresher);
    connect(tabs, &QTabWidget::currentChanged, sides, [sides](int index) { sides->setVisible(index > 0); });
    connect(m_table, &QTreeWidget::itemSelectionChanged, this, [this, remove] {
        remove->setEnabled(!m_table->selectedItems().isEmpty());
        showCurves();
    });
    connect(m_table, &QTreeWidget::activated, this,
            [this](const QModelIndex& index) { Q_EMIT m_app.trialWanted(m_trials.at(index.row()).id); });
    connect(&app, &AppContext::experimentsChanged, m_refresher, &Refresher::markStale);
    connect(&app, &AppContext::comparedChanged, m_refresher, &Refresher::restart);
}

QWidget* ComparePage::makeDiff(const QString& name, Differences differences) {
    auto* view = new DiffView(name);
    auto* placeholder = new Placeholder(view);
    const auto compare = [this, view, placeholder, differences] {
        view->clear();
        if (m_trials.size() < 2) {
            placeholder->showMessage("compare", tr("Add a second trial"),
                                     tr("Select trials of any experiment, and press Compare."));
            return;
        }
        placeholder->showLoading();
        const auto diff = [from = m_trials.at(m_sides[0]->currentIndex()), to = m_trials.at(m_sides[1]->currentIndex()),
                           differences](Client& client) { return differences(client, from, to); };
        m_diffs.at(view)->fetch(diff, [view, placeholder](const QString& text) {
            view->setPlainText(text);
            if (text.isEmpty()) {
                placeholder->showMessage("good", tr("There is no difference"));
            } else {
                placeholder->hide();
            }
        });
    };
    Refresher* refresher = m_diffs[view] = new Refresher(m_app.session(), view, 0, compare);
    showFailuresIn(placeholder, refresher);
    std::ranges::for_each(m_sides, [&](QComboBox* side) {
        connect(side, &QComboBox::currentIndexChanged, refresher, &Refresher::restart);
    });
    return layOutTab(new QWidget, {view});
}

void ComparePage::load() {
    const auto fetch = [ids = m_app.compared()](Client& client) {
        std::vector<api::TrialView> trials;
        for (const TrialId id : ids) {
            const Message error = errorOf([&] { trials.push_back(client.call(api::GetTrial{id}).trial); });
            // A trial whose experiment has been deleted just drops out.
            if (error && error.code != "trial.unknown") {
                throw Failure(error, false);
            }
        }
        return trials;
    };
    m_refresher->fetch(fetch, [this](std::vector<api::TrialView> trials) {
        const bool areOthers = !std::ranges::equal(trials, m_trials, {}, &api::TrialView::id, &api::TrialView::id);
        if (areOthers) {
            m_table->clear();
        }
        m_trials = std::move(trials);
        m_body->setVisible(!m_trials.empty());
        if (m_trials.empty()) {
            m_placeholder->showMessage("compare", tr("Nothing to compare yet"),
                                       tr("Select trials of any experiment, and press Compare."));
        } else {
            m_placeholder->hide();
        }
        showTable();
        if (areOthers && !m_trials.empty()) {
            showOthers();
        }
    });
}

void ComparePage::showOthers() {
    std::vector<api::ListSeries> lists;
    QStringList labels;
    for (const api::TrialView& trial : m_trials) {
        lists.push_back({.trial = trial.id});
        labels << labelOf(trial);
    }
    for (const int side : {0, 1}) {
        m_sides.at(side)->clear();
        m_sides.at(side)->addItems(labels);
        m_sides.at(side)->setCurrentIndex(std::min(side, static_cast<int>(labels.size()) - 1));
    }
    const api::ExperimentView* first = m_app.experiments().find(m_trials.front().experiment);
    m_curves->setSubject(lists, first != nullptr ? first->metric : "");
    showCurves();
}

void ComparePage::showCurves() {
    std::vector<CurveContent::Source> sources;
    std::set<TrialId> selected;
    for (int place = 0; place < m_table->topLevelItemCount(); ++place) {
        const api::TrialView& trial = m_trials.at(place);
        sources.push_back(CurvesPane::sourceOf(trial, labelOf(trial)));
        if (m_table->topLevelItem(place)->isSelected()) {
            selected.insert(trial.id);
        }
    }
    m_curves->setSources(std::move(sources), std::move(selected));
}

/// With a column for each hyperparameter in which they differ.
void ComparePage::showTable() {
    std::vector<Json> values;
    std::set<std::string> differing;
    std::ranges::transform(m_trials, std::back_inserter(values),
                           [](const api::TrialView& trial) { return flattenMaps(trial.hparams); });
    for (const Json& own : values) {
        for (const auto& [name, value] : own.items()) {
            if (std::ranges::any_of(values, [&](const Json& other) { return other.value(name, Json()) != value; })) {
                differing.insert(name);
            }
        }
    }
    const StepAxis axis = m_trials.empty() ? StepAxis::Step : m_trials.front().axis;
    QStringList titles{tr("Trial"), tr("Experiment"), tr("State"), tr("Result"), stepsTitle(axis)};
    std::ranges::transform(differing, std::back_inserter(titles), QString::fromStdString);
    m_table->setColumnCount(static_cast<int>(titles.size()));
    m_table->setHeaderLabels(titles);
    for (int place = 0; place < std::ssize(m_trials); ++place) {
        const api::TrialView& trial = m_trials[place];
        const api::ExperimentView* experiment = m_app.experiments().find(trial.experiment);
        QStringList cells{
            idText(trial.id), m_app.experiments().labelOf(trial.experiment), textOf(trial.state),
            trial.metric() && experiment != nullptr ? valueText(trial.metric()) + " " + textOf(experiment->metric)
                                                    : QString(),
            trial.axis == axis ? valueText(trial.steps) : stepsTitle(trial.axis) + ": " + valueText(trial.steps)};
        for (const std::string& name : differing) {
            cells << (values[place].contains(name) ? valueText(values[place][name]) : QString());
        }
        setListingRow(*m_table, place, cells, dotIcon(colourOf(trial.id)));
    }
}

QString ComparePage::labelOf(const api::TrialView& trial) const {
    return nameText(trial.id) + " · " + m_app.experiments().nameOf(trial.experiment);
}

} // namespace thresher::gui
