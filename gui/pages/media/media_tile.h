#pragma once

#include "gui/look/widgets.h"
#include "gui/pages/media/media_catalogue.h"

namespace thresher::gui {

class ContentCache;
class ContentView;

/// One trial's item at one step, with its caption.
class MediaTile : public Card {
    Q_OBJECT

public:
    struct Subject {
        MediaSource source;
        /// The step that the board is at, which the item may not have.
        std::int64_t step = 0;
        /// Nothing if the trial has none.
        std::optional<api::MediaView> media;
        bool isListed = true;
        /// In the step's batch, from 0.
        std::size_t place = 0;
        std::size_t batchSize = 1;
        /// Histograms of other steps.
        std::vector<api::MediaView> history;
    };

    /// A tile at full size can be zoomed, and has its caption whole.
    MediaTile(ContentCache& cache, bool isFullSize);

    /// Shows what the cache has, and the rest as it arrives. Ask the cache for `needs` then.
    void setSubject(Subject subject, int side);
    [[nodiscard]] const Subject& subject() const { return m_subject; }
    /// The item's own content comes first.
    [[nodiscard]] const std::vector<ContentRequest>& needs() const { return m_needs; }
    /// Whether its item, or the reason why not, is on screen.
    [[nodiscard]] bool isReady() const { return m_contents.empty() || m_contents.front() != nullptr; }
    /// The width of its image over the height, once that has come.
    [[nodiscard]] std::optional<double> shape() const;

Q_SIGNALS:
    void fullSizeWanted();
    void openingWanted(const thresher::api::MediaView& media);
    void stepPicked(std::int64_t step);

protected:
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void showHeading();
    void showBody(bool isSameTrack);

    ContentCache& m_cache;
    Subject m_subject;
    std::vector<ContentRequest> m_needs;
    /// For each need, its key and what has come.
    QStringList m_keys;
    std::vector<SharedContent> m_contents;
    Symbol* m_dot;
    LineLabel* m_name;
    QLabel* m_step;
    ContentView* m_body;
    QLabel* m_caption;
    QHBoxLayout* m_head = nullptr;
    QHBoxLayout* m_foot = nullptr;
};

} // namespace thresher::gui
