#pragma once

#include "gui/models/trial_model.h"
#include "gui/session/session.h"

namespace thresher::gui {

/// The trials' values of the objective at one step, so that a trial which was cut is not set against one that trained
/// on. It fetches those that the trials' views do not hold.
class EqualLengths : public QObject {
    Q_OBJECT

public:
    /// In place of a step: each trial's result, at whatever length.
    static constexpr std::int64_t results = -1;

    EqualLengths(Session& session, const TrialModel& trials);

    /// The results once all trials that have one are complete. Until then, or if some were cut, the last rung or step
    /// that half of them have reached.
    [[nodiscard]] std::int64_t usualStep() const;
    /// Rising, and `results` last.
    [[nodiscard]] std::vector<std::int64_t> likelySteps() const;
    /// "At 4 epochs"
    [[nodiscard]] QString textOfStep(std::int64_t step) const;

    /// For each row; nothing for a trial that has not come that far, or whose value is on its way.
    [[nodiscard]] std::vector<std::optional<double>> valuesAt(std::int64_t step,
                                                              const std::vector<const TrialModel::Row*>& rows);
    [[nodiscard]] bool isLoading() const { return m_isLoading; }
    /// Why the last values did not come.
    [[nodiscard]] const Message& failure() const { return m_failure; }

Q_SIGNALS:
    void arrived();

private:
    struct Known {
        /// A later run of the trial may replace the value.
        int attempts = 0;
        std::optional<double> value;
    };

    [[nodiscard]] std::vector<std::int64_t> lastSteps() const;
    void fetch(const std::map<TrialId, int>& attempts);
    void forget();

    Session& m_session;
    const TrialModel& m_trials;
    std::int64_t m_step = results;
    std::map<TrialId, Known> m_known;
    /// Counts what was forgotten, so that a late answer is dropped.
    int m_subject = 0;
    bool m_isLoading = false;
    Message m_failure;
};

} // namespace thresher::gui
