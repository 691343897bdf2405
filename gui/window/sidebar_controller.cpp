#include "gui/window/sidebar_controller.h"

#include "gui/look/display.h"
#include "gui/look/icons.h"
#include "gui/look/theme.h"
#include "gui/pages/start/recent_experiments.h"
#include "gui/session/refresher.h"
#include "gui/window/open_drafts.h"
#include "gui/window/page_stack.h"

namespace thresher::gui {

SidebarController::SidebarController(AppContext& app, PageStack& pages, Sidebar& sidebar)
    : QObject(&sidebar), m_app(app), m_pages(pages), m_sidebar(sidebar) {
    auto* refresher = new Refresher(app.session(), &sidebar, 150, [this] { refresh(); });
    connect(&app, &AppContext::experimentsChanged, refresher, &Refresher::markStale);
    connect(&app.downloads(), &DownloadQueue::changed, refresher, &Refresher::markStale);
    connect(&app, &AppContext::comparedChanged, this, &SidebarController::refresh);
    connect(&pages, &PageStack::placeShown, this, [this] {
        if (const Place& place = m_pages.place(); place.kind == Place::Kind::Experiment) {
            noteUse(m_app, ExperimentId{place.subject.toLongLong()});
        }
        refresh();
    });
    connect(&pages.drafts(), &OpenDrafts::changed, this, &SidebarController::refresh);
    onThemeChange(this, [this] { refresh(); });
    connect(&sidebar, &Sidebar::placeChosen, this, [this](const QString& place) { m_pages.goTo(Place::from(place)); });
}

void SidebarController::refresh() {
    const Place current = m_pages.place();
    if (m_pages.isGone(current)) {
        m_pages.goBack();
        return;
    }
    Entries entries;
    addFixedPlaces(entries);
    addOpenConfigs(entries);
    addRecentExperiments(entries);
    const auto own = std::ranges::find(entries, current.text(), &Sidebar::Entry::place);
    const bool isListed = own != entries.end();
    m_sidebar.setEntries(entries, isListed ? own->place : Place{Place::Kind::Experiments}.text());
    Q_EMIT titleChanged(titleOf(current, isListed ? own->text : QString()).simplified().remove("[*]"));
}

QString SidebarController::titleOf(const Place& place, const QString& listedText) const {
    switch (place.kind) {
    case Place::Kind::Start:
        return {};
    case Place::Kind::Experiment:
        return m_app.experiments().nameOf(ExperimentId{place.subject.toLongLong()});
    case Place::Kind::Trial:
        return nameText(TrialId{place.subject.toLongLong()});
    default:
        return listedText;
    }
}

void SidebarController::addFixedPlaces(Entries& entries) const {
    for (const FixedPlace& place : fixedPlaces()) {
        std::int64_t count = 0;
        if (place.kind == Place::Kind::Comparison) {
            count = std::ssize(m_app.compared());
        } else if (place.kind == Place::Kind::Downloads) {
            count = m_app.downloads().pendingCount();
        }
        entries.push_back(
            {Place{place.kind}.text(), place.title, icon(place.iconName), count > 0 ? valueText(count) : QString()});
    }
}

void SidebarController::addOpenConfigs(Entries& entries) const {
    const std::vector<Draft>& drafts = m_pages.drafts().drafts();
    if (!drafts.empty()) {
        entries.push_back({.text = tr("Open configs")});
    }
    for (const Draft& draft : drafts) {
        const fs::path file = draft.file;
        const auto hasSameName = [&](const Draft& other) { return fs::path(other.file).filename() == file.filename(); };
        const fs::path name = std::ranges::count_if(drafts, hasSameName) > 1
                                  ? file.parent_path().filename() / file.filename()
                                  : file.filename();
        entries.push_back({Place{Place::Kind::Draft, textOf(draft.file)}.text(), textOf(name),
                           icon("file", &Theme::muted), draft.isSaved() ? "" : "•", true});
    }
}

void SidebarController::addRecentExperiments(Entries& entries) const {
    constexpr std::size_t mostRecent = 8;
    std::vector<const api::ExperimentView*> recent = recentExperiments(m_app, mostRecent);
    // By number, so that a click does not move its entry away from under the pointer.
    std::ranges::sort(recent, std::greater{}, &api::ExperimentView::id);
    if (!recent.empty()) {
        entries.push_back({.text = tr("Recent experiments")});
    }
    for (const api::ExperimentView* listed : recent) {
        const api::ExperimentView& one = *listed;
        entries.push_back(
            {Place::of(one.id).text(), textOf(one.name),
             ExperimentModel::hasProblem(one) ? icon("warning", &Theme::warning) : dotIcon(colourOf(one.state)),
             hasEnded(one.state) ? "#" + QString::number(numberOf(one.id)) : percentText(one.progress)});
    }
}

} // namespace thresher::gui
