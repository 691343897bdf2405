#pragma once

#include "agentd/host/host_watch.h"
#include "agentd/host/trial_setup.h"

namespace thresher {

/// The agent's part of `thresher doctor`. Python is asked in the background, as a trial would start it.
class Examination {
public:
    Examination(const fs::path& state, const HostWatch& host, const TrialSetup& setup, const Environment& inherited);

    /// Nothing until Python has answered, or has had its time.
    std::optional<std::vector<Finding>> findings();
    [[nodiscard]] int descriptor() const { return m_output.get(); }

private:
    void judgePython(bool hasTimedOut);

    std::vector<Finding> m_findings;
    bool m_hasGpus;
    Millis m_deadline;
    Descriptor m_output;
    std::optional<ChildProcess> m_python;
    std::string m_said;
};

} // namespace thresher
