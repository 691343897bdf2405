#pragma once

#include "gui/models/app_context.h"
#include "gui/models/view_state.h"
#include "gui/pages/media/media_tile.h"

class QSpinBox;

namespace thresher::gui {

class MediaNames;
class MediaViewer;
class Placeholder;
class StepBar;
class TileGrid;

/// The media of one name at one step, side by side for trials of any experiments. One trial alone shows its whole
/// batch.
class MediaBoard : public QWidget {
    Q_OBJECT

public:
    static constexpr std::size_t mostTrials = 50;

    /// The view keeps the name and the step, under keys that begin with "media.".
    MediaBoard(AppContext& app, ViewState& view);

    /// The caption says which trials these are.
    void setTrials(std::vector<MediaSource> sources, const QString& caption = {});
    [[nodiscard]] const std::vector<MediaTile*>& tiles() const;
    /// Whether nothing is being fetched or decoded, for other steps either.
    [[nodiscard]] bool isIdle() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showNames();
    void showStep();
    void chooseStep(std::int64_t step);
    void wantContents(std::size_t place);
    void listenTo(MediaTile* tile);
    void showAtFullSize(const MediaTile* tile);
    [[nodiscard]] std::vector<MediaTile::Subject> subjectsAt(std::int64_t step) const;
    [[nodiscard]] std::size_t tilesForEachTrial() const;

    Session& m_session;
    ViewState& m_view;
    std::vector<MediaSource> m_sources;
    MediaCatalogue* m_catalogue;
    ContentCache* m_cache;
    MediaName m_name;
    /// Of that name. Empty while there is nothing to show.
    std::vector<std::int64_t> m_steps;
    MediaNames* m_names;
    LineLabel* m_title;
    StepBar* m_stepBar;
    /// The first of a batch that is shown, from 1.
    QSpinBox* m_item;
    QWidget* m_itemRow;
    LineLabel* m_caption;
    TileGrid* m_grid;
    QWidget* m_body = nullptr;
    Placeholder* m_placeholder;
    QPointer<MediaViewer> m_viewer;
    std::size_t m_viewedTile = 0;
};

} // namespace thresher::gui
