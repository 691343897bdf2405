#pragma once

#include "gui/pages/comparison/side_by_side.h"
#include "gui/pages/report/html.h"

#include <span>

namespace thresher::gui {

/// The media that go into a report: of each name, what the first few trials have at their last step.
class ReportMedia {
public:
    /// Lists them, which blocks. It refers to the trials.
    ReportMedia(Client& client, std::span<const ComparedTrial> trials);

    [[nodiscard]] bool isEmpty() const { return m_byName.empty() && m_leftOut.empty(); }
    /// Fetches and embeds them, and says what is left out.
    void write(Html& html, const std::atomic<bool>& isCanceled);

    Q_DECLARE_TR_FUNCTIONS(ReportMedia)

private:
    enum class Omission : std::uint8_t { Earlier, Playable, TooMany, TooLarge };
    struct Shelf {
        const ComparedTrial* trial = nullptr;
        std::vector<api::MediaView> media;
    };

    void choose(const ComparedTrial& trial, const std::vector<api::MediaView>& media);
    void writeShelf(Html& html, const Shelf& shelf);
    void writeOmissions(Html& html) const;

    Client& m_client;
    std::map<std::string, std::vector<Shelf>> m_byName;
    std::map<Omission, int> m_leftOut;
    int m_trialsShown = 0;
    bool m_hasFurtherTrials = false;
    std::int64_t m_bytes = 0;
};

} // namespace thresher::gui
