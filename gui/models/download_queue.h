#pragma once

#include "gui/session/session.h"

#include <QElapsedTimer>

namespace thresher::gui {

struct Download {
    enum class State : std::uint8_t { Waiting, Running, Canceled, Failed, Done };
    friend constexpr auto enumNames(State /*state*/) {
        return std::array{"waiting", "running", "canceled", "failed", "done"};
    }

    /// With only the files that were chosen.
    api::CheckpointView checkpoint;
    std::string folder;
    bool overwrites = false;
    State state = State::Waiting;
    Message error;
    std::int64_t doneBytes = 0;
    /// In bytes a second, lately.
    double rate = 0;
    /// `checkpoint` then only names the trial and the paths.
    bool isOfOutputs = false;
    THRESHER_FIELDS(Download, checkpoint, folder, overwrites, state, error, doneBytes, isOfOutputs)
};

/// Downloads checkpoints and outputs one after the other, whatever dialogs are open. It is kept in the workspace, so
/// what the closing of the window has cut short goes on in the next.
class DownloadQueue : public QObject {
    Q_OBJECT

public:
    explicit DownloadQueue(Session& session);
    ~DownloadQueue() override;

    /// Replaces an earlier download into the same folder, unless that is under way.
    void add(Download download);
    void cancel(std::size_t index);
    void resume(std::size_t index, bool overwrites);
    /// Removes the downloads that are neither waiting nor running from the list. Their files stay.
    void clearEnded();

    [[nodiscard]] const std::vector<Download>& all() const { return m_downloads; }
    [[nodiscard]] std::int64_t pendingCount() const;

Q_SIGNALS:
    void changed();
    void emptied(const thresher::gui::Download& last);

private:
    /// Shared with the thread that downloads.
    struct Transfer {
        std::atomic<std::int64_t> doneBytes = -1;
        std::atomic<bool> isCanceled = false;
    };

    /// Starts the next if none runs, and stores and announces the list.
    void advance();
    void measure();
    void finish(const Message& error);
    [[nodiscard]] Download& running();
    [[nodiscard]] fs::path file() const { return m_session.workspace().root() / "downloads"; }

    Session& m_session;
    std::vector<Download> m_downloads;
    std::shared_ptr<Transfer> m_transfer;
    QTimer m_timer;
    QElapsedTimer m_sinceMeasured;
};

/// Python that loads the downloaded files, as far as their names tell how.
std::string loadingLines(const Download& download);

} // namespace thresher::gui
