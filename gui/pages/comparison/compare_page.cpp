#include "gui/pages/comparison/compare_page.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/comparison/compared_list.h"
#include "gui/pages/comparison/comparison_notices.h"
#include "gui/pages/comparison/comparison_report.h"
#include "gui/pages/comparison/pair_diffs.h"
#include "gui/pages/comparison/side_by_side_panes.h"
#include "gui/pages/media/media_board.h"
#include "gui/pages/report/report_dialog.h"
#include "gui/pages/shared/curves_pane.h"
#include "gui/pages/shared/views_button.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QSplitter>
#include <QTabWidget>

namespace thresher::gui {

ComparePage::ComparePage(AppContext& app)
    : m_app(app), m_trials(new ComparedTrials(app, this)), m_summary(new LineLabel(TextRole::Caption)),
      m_grouping(makeChoice(tr("Groups"))), m_listsTrials(new QCheckBox(tr("List the trials"))),
      m_curves(new CurvesPane(app.session())), m_media(new MediaBoard(app, app.comparison().view())),
      m_list(new ComparedList(app, *m_trials)), m_groups(new GroupsPane(app, *m_trials)) {
    m_body = makeSplitter(Qt::Vertical, "comparison", {{makeViews(), 72}, {makeLists(), 28}});
    m_body->hide();
    QWidget* room = widgetOf(column({m_body}));
    m_placeholder = new Placeholder(room);
    m_placeholder->showLoading();
    layOutPage(*this, {makeHeader(), {room, 1}});
    new ComparisonNotices(app.comparison(), this);
    showFailuresIn(m_placeholder, m_trials->refresher());
    m_curves->setView(app.comparison().view());
    connect(m_trials, &ComparedTrials::namesChanged, this, &ComparePage::showSubject);
    connect(m_trials, &ComparedTrials::changed, this, &ComparePage::showTrials);
    connect(m_list, &QTreeWidget::itemSelectionChanged, this, &ComparePage::showCurves);
    connect(m_curves, &CurvesPane::picked, m_list, &ComparedList::pick);
    connect(m_curves, &CurvesPane::trialWanted, &app, &AppContext::trialWanted);
}

QLayout* ComparePage::makeHeader() {
    Comparison& comparison = m_app.comparison();
    m_actions = {makeAction(this, tr("Report…"), "export", [this] { offerReport(); }),
                 makeAction(this, tr("Open in TensorBoard"), "chart",
                            [this] { Q_EMIT m_app.tensorBoardOfTrialsWanted(m_app.compared()); }),
                 makeAction(this, tr("Clear"), "close", [&comparison] { comparison.setMembers({}); })};
    std::ranges::for_each(m_actions, [](QAction* action) { action->setEnabled(false); });
    auto* saved = new ViewsButton(comparison.view());
    saved->setText(tr("Saved comparisons"));
    auto* more = new QMenu(this);
    more->addAction(m_actions[1]);
    return row({makeTag(TextRole::Title, tr("Comparison")),
                {m_summary, 1},
                saved,
                makeButton(m_actions[0]),
                makeButton(m_actions[2]),
                makeMenuButton(tr("More"), more)});
}

QWidget* ComparePage::makeViews() {
    ViewState& view = m_app.comparison().view();
    auto* pair = new PairDiffs(m_app.session(), *m_trials);
    QTabWidget* tabs = makeTabs(tr("Views"));
    tabs->addTab(m_curves, tr("Curves"));
    tabs->addTab(new ComparedValuesPane(m_app, *m_trials), tr("Values"));
    tabs->addTab(m_media, tr("Media"));
    tabs->addTab(new ConfigsPane(m_app, *m_trials), tr("Config"));
    const int firstOfPairs = tabs->addTab(pair->makeCodeTab(), tr("Code"));
    tabs->addTab(pair->makePackagesTab(), tr("Packages"));
    tabs->setCornerWidget(pair);
    const auto restore = [tabs, &view] { tabs->setCurrentIndex(view.get("comparison.tab", 0)); };
    restore();
    pair->setVisible(tabs->currentIndex() >= firstOfPairs);
    connect(&view, &ViewState::replaced, tabs, restore);
    connect(tabs, &QTabWidget::currentChanged, pair, [pair, firstOfPairs, &view](int index) {
        pair->setVisible(index >= firstOfPairs);
        view.set("comparison.tab", index);
    });
    return tabs;
}

QWidget* ComparePage::makeLists() {
    m_grouping->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_grouping->setMinimumContentsLength(20);
    m_remove = makeButton(m_list->removal());
    connect(m_grouping, &QComboBox::activated, this,
            [this](int place) { m_app.comparison().setGrouping(m_groupings.at(place).second); });
    connect(m_listsTrials, &QCheckBox::toggled, this, &ComparePage::showLists);
    return widgetOf(
        column({row({m_grouping, m_groups->controls(), m_listsTrials, {}, m_remove}), {m_list, 1}, {m_groups, 1}}));
}

void ComparePage::offerReport() {
    ViewState& view = m_app.comparison().view();
    auto* dialog = new ReportDialog(
        m_app.session(),
        tr("One HTML file that needs no network, with the charts, values and groups as you have set them up."),
        [this, &view] { return reportOf(*m_trials, *m_groups, view); }, this);
    dialog->openOn(view, tr("Comparison"));
}

void ComparePage::showSubject() {
    std::vector<MediaSource> sources;
    std::ranges::for_each(m_trials->all(),
                          [&](const ComparedTrial& one) { sources.push_back({one.trial.id, one.name, one.colour}); });
    const bool areTooMany = sources.size() > MediaBoard::mostTrials;
    sources.resize(std::min(sources.size(), MediaBoard::mostTrials));
    m_media->setTrials(std::move(sources),
                       areTooMany ? tr("The first %1 trials").arg(MediaBoard::mostTrials) : QString());
    m_curves->setSubject(seriesListsOf(*m_trials),
                         m_trials->all().empty() ? "" : m_trials->all().front().experiment.metric);
}

void ComparePage::showTrials() {
    const std::vector<ComparedTrial>& trials = m_trials->all();
    std::set<ExperimentId> experiments;
    std::ranges::for_each(trials, [&](const ComparedTrial& one) { experiments.insert(one.experiment.id); });
    m_summary->setText(trials.empty() ? QString()
                                      : tr("%n trial(s)", nullptr, static_cast<int>(trials.size())) + " · " +
                                            tr("%n experiment(s)", nullptr, static_cast<int>(experiments.size())));
    std::ranges::for_each(m_actions, [&](QAction* action) { action->setEnabled(!trials.empty()); });
    m_body->setVisible(!trials.empty());
    if (!trials.empty()) {
        m_placeholder->hide();
    } else if (m_app.compared().empty()) {
        m_placeholder->showMessage("compare", tr("Nothing to compare yet"),
                                   tr("Select trials of any experiment, and press Compare."));
    }
    showLists();
    showCurves();
}

void ComparePage::showLists() {
    if (auto choices = ComparedGroups::choicesFor(m_trials->all(), m_app.comparison()); choices != m_groupings) {
        m_groupings = std::move(choices);
        m_grouping->clear();
        std::ranges::for_each(m_groupings, [&](const auto& choice) { m_grouping->addItem(choice.first); });
    }
    const auto present = std::ranges::find(m_groupings, ComparedGroups::groupingOf(m_app.comparison()),
                                           &ComparedGroups::Choices::value_type::second);
    m_grouping->setCurrentIndex(static_cast<int>(present - m_groupings.begin()));
    const bool isGrouped = !m_trials->groups().empty();
    const bool listsGroups = isGrouped && !m_listsTrials->isChecked();
    m_groups->controls()->setVisible(isGrouped);
    m_listsTrials->setVisible(isGrouped);
    m_groups->setVisible(listsGroups);
    m_list->setVisible(!listsGroups);
    m_remove->setVisible(!listsGroups);
}

void ComparePage::showCurves() {
    const bool isGrouped = !m_trials->groups().empty();
    m_curves->setSources(sourcesOf(*m_trials), isGrouped ? std::set<TrialId>() : m_list->selected(),
                         isGrouped ? tr("Median and spread") : QString());
}

} // namespace thresher::gui
