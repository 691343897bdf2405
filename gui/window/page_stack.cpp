#include "gui/window/page_stack.h"

#include "gui/editor/editor_page.h"
#include "gui/look/widgets.h"
#include "gui/pages/all_trials/all_trials_page.h"
#include "gui/pages/comparison/compare_page.h"
#include "gui/pages/downloads/downloads_view.h"
#include "gui/pages/experiment/experiment_page.h"
#include "gui/pages/experiments/experiments_page.h"
#include "gui/pages/models/models_page.h"
#include "gui/pages/servers/servers_page.h"
#include "gui/pages/shared/experiment_actions.h"
#include "gui/pages/trial/trial_page.h"
#include "gui/window/open_drafts.h"

#include <QLineEdit>

namespace thresher::gui {

PageStack::PageStack(AppContext& app, ExperimentActions& experimentActions, const StartPage::Actions& startActions)
    : m_app(app), m_experimentActions(experimentActions), m_startActions(startActions),
      m_drafts(new OpenDrafts(app, *this)) {
    connect(&app, &AppContext::masterReplaced, this, &PageStack::dropPagesOfIds);
    connect(&app, &AppContext::experimentWanted, this, [this](ExperimentId id) { goTo(Place::of(id)); });
    connect(&app, &AppContext::trialWanted, this, [this](TrialId id) { goTo(Place::of(id)); });
    connect(&app, &AppContext::serversWanted, this, [this] { goTo({Place::Kind::Servers}); });
    connect(&app, &AppContext::comparisonWanted, this, [this] { goTo({Place::Kind::Comparison}); });
    connect(&app, &AppContext::downloadsWanted, this, [this] { goTo({Place::Kind::Downloads}); });
}

void PageStack::goTo(const Place& place) {
    QWidget* wanted = pageFor(place);
    if (wanted == nullptr) {
        return;
    }
    if (m_history.empty() || m_history.back() != place) {
        m_history.push_back(place);
        Q_EMIT placeVisited();
    }
    if (wanted != currentWidget()) {
        m_experimentActions.setTarget({});
        setCurrentWidget(wanted);
    }
    Q_EMIT placeShown();
}

void PageStack::addServer() {
    goTo({Place::Kind::Servers});
    static_cast<ServersPage*>(currentWidget())->addServer();
}

void PageStack::focusSearchField() {
    const auto fields = findChildren<QLineEdit*>(searchFieldName);
    if (const auto field = std::ranges::find_if(fields, &QWidget::isVisible); field != fields.end()) {
        (*field)->setFocus();
    }
}

bool PageStack::isGone(const Place& place) const {
    if (place.kind == Place::Kind::Draft) {
        return std::ranges::count(m_drafts->drafts(), place.subject.toStdString(), &Draft::file) == 0;
    }
    return place.kind == Place::Kind::Experiment &&
           m_app.experiments().find(ExperimentId{place.subject.toLongLong()}) == nullptr;
}

void PageStack::goBack() {
    do {
        m_history.pop_back();
    } while (!m_history.empty() && pageFor(m_history.back()) == nullptr);
    goTo(m_history.empty() ? Place{} : Place(m_history.back()));
}

void PageStack::dropPagesOfIds() {
    for (const Place::Kind kind : {Place::Kind::Experiment, Place::Kind::Trial, Place::Kind::AllTrials}) {
        if (m_history.back().kind == kind) {
            goTo({Place::Kind::Experiments});
        }
        std::erase_if(m_history, [&](const Place& place) { return place.kind == kind; });
        delete std::exchange(m_pages[kind], nullptr);
    }
}

QWidget* PageStack::pageFor(const Place& place) {
    if (isGone(place)) {
        return nullptr;
    }
    if (place.kind == Place::Kind::Draft) {
        return m_drafts->editorOf(place.subject);
    }
    const std::int64_t id = place.subject.toLongLong();
    QWidget*& made = m_pages[place.kind];
    if (made == nullptr) {
        made = makePage(place.kind);
        addWidget(made);
    }
    if (place.kind == Place::Kind::Experiment) {
        static_cast<ExperimentPage*>(made)->setExperiment(ExperimentId{id});
    } else if (place.kind == Place::Kind::Trial) {
        static_cast<TrialPage*>(made)->setTrial(TrialId{id});
    }
    return made;
}

QWidget* PageStack::makePage(Place::Kind kind) {
    switch (kind) {
    case Place::Kind::Experiments: {
        auto* list = new ExperimentsPage(m_app, m_experimentActions, m_startActions.openFolder);
        connect(list, &ExperimentsPage::trialsWanted, this, [this](const std::vector<ExperimentId>& experiments) {
            goTo({Place::Kind::AllTrials});
            static_cast<AllTrialsPage*>(currentWidget())->showExperiments(experiments);
        });
        return list;
    }
    case Place::Kind::AllTrials:
        return new AllTrialsPage(m_app);
    case Place::Kind::Servers:
        return new ServersPage(m_app);
    case Place::Kind::Models:
        return new ModelsPage(m_app);
    case Place::Kind::Experiment:
        return new ExperimentPage(m_app, m_experimentActions);
    case Place::Kind::Trial: {
        auto* trial = new TrialPage(m_app);
        connect(trial, &TrialPage::gone, this, [this] {
            if (m_history.back().kind == Place::Kind::Trial) {
                goBack();
            }
        });
        return trial;
    }
    case Place::Kind::Downloads: {
        auto* downloads = new QWidget;
        layOutPage(*downloads, {makeTag(TextRole::Title, tr("Downloads")), {new DownloadsView(m_app), 1}});
        return downloads;
    }
    case Place::Kind::Comparison:
        return new ComparePage(m_app);
    default: {
        auto* start = new StartPage(m_startActions);
        connect(start, &StartPage::exampleWanted, this, &PageStack::exampleWanted);
        return start;
    }
    }
}

} // namespace thresher::gui
