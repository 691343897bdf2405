#include "gui/pages/media/media_board.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/media/content_cache.h"
#include "gui/pages/media/media_names.h"
#include "gui/pages/media/media_opener.h"
#include "gui/pages/media/media_viewer.h"
#include "gui/pages/media/step_bar.h"
#include "gui/pages/media/tile_grid.h"

#include <QSpinBox>
#include <QSplitter>

#include <bit>

namespace thresher::gui {
namespace {

/// Up to 64 steps, evenly spread. The stride doubles as a trial goes on, so most of them stay the same.
std::vector<api::MediaView> historyOf(const MediaTrack& track, std::size_t place) {
    const std::size_t stride = std::bit_ceil((track.size() / 64) + 1);
    std::vector<api::MediaView> history;
    std::size_t count = 0;
    for (const auto& [step, batch] : track) {
        ++count;
        if (((count - 1) % stride == 0 || count == track.size()) && place < batch.size()) {
            history.push_back(batch[place]);
        }
    }
    return history;
}

} // namespace

MediaBoard::MediaBoard(AppContext& app, ViewState& view)
    : m_session(app.session()), m_view(view), m_catalogue(new MediaCatalogue(m_session, this)),
      m_cache(new ContentCache(app, this)), m_names(new MediaNames), m_title(new LineLabel(TextRole::Heading)),
      m_stepBar(new StepBar(this)), m_item(new QSpinBox),
      m_itemRow(widgetOf(row({makeTag(TextRole::Caption, tr("In the batch")), m_item}, 4))),
      m_caption(new LineLabel(TextRole::Caption)), m_grid(new TileGrid(*m_cache)),
      m_placeholder(new Placeholder(this)) {
    m_item->setAccessibleName(tr("In the batch"));
    m_item->setMinimum(1);
    m_title->setMaximumWidth(fontMetrics().averageCharWidth() * 32);
    m_body = makeSplitter(
        Qt::Horizontal, "media",
        {{m_names, 18},
         {widgetOf(column({row({m_title, {m_stepBar, 1}, m_itemRow}, 12), {m_grid, 1}, m_caption}, 6)), 82}});
    layOutTab(this, {m_body});
    showFailuresIn(m_placeholder, m_catalogue->refresher());
    connect(m_catalogue->refresher(), &Refresher::failed, m_body, &QWidget::hide);
    connect(m_catalogue, &MediaCatalogue::changed, this, &MediaBoard::showNames);
    connect(&view, &ViewState::replaced, this, &MediaBoard::showNames);
    connect(m_cache, &ContentCache::failuresForgotten, this, &MediaBoard::showStep);
    connect(m_grid, &TileGrid::sideChanged, this, &MediaBoard::showStep, Qt::QueuedConnection);
    connect(m_grid, &TileGrid::tileMade, this, &MediaBoard::listenTo);
    connect(m_item, &QSpinBox::valueChanged, this, &MediaBoard::showStep);
    connect(m_stepBar, &StepBar::moved, this, [this](std::size_t place) {
        // The arrow keys also reach a board that has nothing to show.
        if (place < m_steps.size()) {
            chooseStep(m_steps[place]);
        }
    });
    connect(m_names, &MediaNames::chosen, this, [this](const MediaName& name) {
        m_view.set("media.name", name.name);
        m_view.set("media.kind", name.kind);
        showNames();
    });
    onThemeChange(this, [this] { showStep(); });
    showNames();
}

void MediaBoard::setTrials(std::vector<MediaSource> sources, const QString& caption) {
    m_caption->setText(sources.size() > mostTrials ? tr("The first %n trial(s)", nullptr, mostTrials) : caption);
    m_caption->setVisible(!m_caption->text().isEmpty());
    sources.resize(std::min(sources.size(), mostTrials));
    if (sources != m_sources) {
        m_sources = std::move(sources);
        std::vector<TrialId> trials;
        std::ranges::transform(m_sources, std::back_inserter(trials), &MediaSource::trial);
        m_catalogue->setTrials(trials);
        showNames();
    }
}

const std::vector<MediaTile*>& MediaBoard::tiles() const {
    return m_grid->tiles();
}

bool MediaBoard::isIdle() const {
    return m_catalogue->isComplete() && m_cache->isIdle();
}

void MediaBoard::showEvent(QShowEvent* /*event*/) {
    showStep();
}

void MediaBoard::showNames() {
    const std::set<MediaName> names = m_catalogue->names();
    m_body->setVisible(!names.empty());
    if (names.empty()) {
        m_steps.clear();
        m_grid->setSubjects({}, m_name);
        if (m_viewer) {
            m_viewer->reject();
        }
        if (m_catalogue->isComplete()) {
            m_placeholder->showMessage(
                "image", tr("No media"),
                tr("Images, audio, video, histograms, tables and text show here as a run reports them."));
        } else {
            m_placeholder->showLoading();
        }
        return;
    }
    m_placeholder->hide();
    const MediaName stored{m_view.get<MediaKind>("media.kind"), m_view.get<std::string>("media.name")};
    m_name = names.contains(stored) ? stored : *names.begin();
    m_steps = m_catalogue->stepsOf(m_name);
    m_names->setNames(names, m_name);
    m_names->setVisible(names.size() > 1);
    m_title->setText(textOf(m_name.name));
    showStep();
}

void MediaBoard::chooseStep(std::int64_t step) {
    // At the last step, the board follows the trials as they report more.
    m_view.set("media.step", step == m_steps.back() ? Json() : Json(step));
    showStep();
}

void MediaBoard::showStep() {
    if (m_steps.empty() || !isVisible()) {
        return;
    }
    const auto later = std::ranges::upper_bound(m_steps, m_view.get<std::int64_t>("media.step", INT64_MAX));
    const std::size_t place = std::max<std::ptrdiff_t>(0, later - m_steps.begin() - 1);
    std::size_t largestBatch = 1;
    for (const MediaSource& source : m_sources) {
        if (const MediaTrack* track = m_catalogue->trackOf(source.trial, m_name)) {
            largestBatch = std::max(largestBatch, shownAt(*track, m_steps[place])->second.size());
        }
    }
    const QSignalBlocker quiet(m_item);
    m_item->setMaximum(static_cast<int>(largestBatch > tilesForEachTrial() ? largestBatch : 1));
    m_item->setSingleStep(static_cast<int>(tilesForEachTrial()));
    m_itemRow->setVisible(m_item->maximum() > 1);
    m_stepBar->setSteps(m_steps, place);
    m_grid->setSubjects(subjectsAt(m_steps[place]), m_name);
    if (m_viewer) {
        m_viewer->setWindowTitle(textOf(m_name.name).simplified());
        m_viewer->steps().setSteps(m_steps, place);
        m_viewer->tile().setSubject(tiles().at(std::min(m_viewedTile, tiles().size() - 1))->subject(), 0);
    }
    wantContents(place);
}

void MediaBoard::wantContents(std::size_t place) {
    std::vector<ContentRequest> own = m_viewer ? m_viewer->tile().needs() : std::vector<ContentRequest>();
    std::vector<ContentRequest> ahead;
    for (const MediaTile* tile : tiles()) {
        for (const ContentRequest& request : tile->needs()) {
            (&request == tile->needs().data() ? own : ahead).push_back(request);
        }
    }
    // The neighbouring steps are made ready while the user looks at this one.
    constexpr std::int64_t largestAhead = 8 << 20;
    for (const std::size_t near : {place + 1, place - 1, place + 2, place - 2}) {
        const auto subjects = near < m_steps.size() ? subjectsAt(m_steps[near]) : std::vector<MediaTile::Subject>();
        for (std::size_t tile = 0; tile < subjects.size(); ++tile) {
            const auto& media = subjects[tile].media;
            const auto request = media ? requestFor(*media, m_viewer ? 0 : m_grid->side()) : std::nullopt;
            if (request && request->file.size <= largestAhead && (!m_viewer || tile == m_viewedTile)) {
                ahead.push_back(*request);
            }
        }
    }
    own.insert(own.end(), ahead.begin(), ahead.end());
    m_cache->want(own);
}

std::size_t MediaBoard::tilesForEachTrial() const {
    return m_sources.size() == 1 ? 32 : 1;
}

std::vector<MediaTile::Subject> MediaBoard::subjectsAt(std::int64_t step) const {
    std::vector<MediaTile::Subject> subjects;
    for (const MediaSource& source : m_sources) {
        const MediaTrack* track = m_catalogue->trackOf(source.trial, m_name);
        if (track == nullptr) {
            subjects.push_back({.source = source, .step = step, .isListed = m_catalogue->isListed(source.trial)});
            continue;
        }
        const std::vector<api::MediaView>& batch = shownAt(*track, step)->second;
        const std::size_t first = std::min<std::size_t>(m_item->value(), batch.size()) - 1;
        for (std::size_t place = first; place < std::min(batch.size(), first + tilesForEachTrial()); ++place) {
            subjects.push_back(
                {source, step, batch[place], true, place, batch.size(),
                 m_name.kind == MediaKind::Histogram ? historyOf(*track, place) : std::vector<api::MediaView>()});
        }
    }
    return subjects;
}

void MediaBoard::listenTo(MediaTile* tile) {
    connect(tile, &MediaTile::stepPicked, this, &MediaBoard::chooseStep);
    connect(tile, &MediaTile::fullSizeWanted, this, [this, tile] { showAtFullSize(tile); });
    connect(tile, &MediaTile::openingWanted, this,
            [this](const api::MediaView& media) { openMedia(m_session, media, this); });
}

void MediaBoard::showAtFullSize(const MediaTile* tile) {
    if (m_viewer) {
        return;
    }
    m_viewedTile = std::ranges::find(tiles(), tile) - tiles().begin();
    m_viewer = new MediaViewer(*m_cache, this);
    listenTo(&m_viewer->tile());
    connect(&m_viewer->steps(), &StepBar::moved, m_stepBar, &StepBar::moved);
    connect(m_viewer, &MediaViewer::neighbourWanted, this, [this](int direction) {
        m_viewedTile = (m_viewedTile + tiles().size() + direction) % tiles().size();
        showStep();
    });
    m_viewer->open();
    showStep();
}

} // namespace thresher::gui
