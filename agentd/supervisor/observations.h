#pragma once

#include "agentd/supervisor/recorder.h"
#include "common/wire/run_spec.h"

namespace thresher {

/// A metric's value in a request: a number, a truth value, or the text of one that is not finite.
double numberFrom(const Json& value);

/// What the watchers of a plain script find out about it, besides its metrics. This bounds the script's text, and masks
/// its secrets, on the way to the journal.
class Observations {
public:
    Observations(const RunSpec& spec, Secrets secrets)
        : m_secrets(std::move(secrets)), m_metric(spec.metric), m_isTest(spec.isTest),
          m_isChief(!spec.gang || spec.gang->rank == 0) {}

    /// False for a request of another kind.
    bool handle(const std::string& type, const Json& request, Recorder& recorder);
    /// The first that was reported; empty if none was.
    [[nodiscard]] const Message& wrongArgument() const { return m_wrongArgument; }

private:
    [[nodiscard]] std::string excerptOf(const Json& text) const;
    [[nodiscard]] std::vector<std::string> linesOf(const Json& owner) const;
    [[nodiscard]] RunQuestion questionOf(const Json& request) const;
    [[nodiscard]] RunQuestion::Choice choiceOf(RunQuestion::Kind kind, const Json& given) const;
    [[nodiscard]] Message wrongArgumentOf(const Json& request) const;
    [[nodiscard]] Message readingsOf(const Json& request) const;
    void mergeOptions(const Json& options, Recorder& recorder);
    void mergeAxes(const StepAxes& axes, Recorder& recorder);

    Secrets m_secrets;
    std::string m_metric;
    bool m_isTest;
    bool m_isChief;
    Json m_options = Json::object();
    StepAxes m_axes;
    Message m_wrongArgument;
};

} // namespace thresher
