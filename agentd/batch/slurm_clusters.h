#pragma once

#include "common/config/batch_settings.h"
#include "common/os/files.h"

#include <set>

namespace thresher {

/// Knows which clusters to ask, where one login node serves several. Each of Slurm's programs must be told for itself.
/// An empty name stands for this host's own cluster.
class SlurmClusters {
public:
    /// Reads this process's variables. The file `note` keeps the clusters that have jobs, whatever the settings become.
    SlurmClusters(const BatchSettings& settings, fs::path note);

    static bool isOption(const std::string& argument);

    /// From now on only the cluster of the job that this runs in counts. Its successor must stay there, since Slurm
    /// keeps jobs of one name apart only within a cluster.
    void enterJob(const std::string& cluster) { m_ofJob = cluster; }
    /// As `sbatch --clusters` takes them. Nothing if a job is asked to submit to other clusters than it was meant for.
    [[nodiscard]] std::optional<std::string> forSubmitting(const BatchSettings& settings) const;
    [[nodiscard]] std::set<std::string> mayHaveJobs() const;
    /// Whether the cluster had no job at the last look, and none can have reached it since.
    [[nodiscard]] bool isKnownToBeEmpty(const std::string& cluster) const;

    /// Takes what `sbatch --parsable` has printed, since a site may send a job elsewhere by itself.
    void noteSubmission(const std::string& reply) const;
    /// After a submission that has failed, the job may be on any of the clusters, until all have been asked.
    void setInDoubt(bool isInDoubt) const;
    void noteOccupied(const std::set<std::string>& clusters) const;

private:
    [[nodiscard]] std::string namedBy(const BatchSettings& settings) const;
    [[nodiscard]] std::set<std::string> occupied() const;
    [[nodiscard]] fs::path doubtMark() const { return fs::path(m_note).concat(".doubt"); }

    fs::path m_note;
    std::string m_byVariables;
    std::string m_named;
    std::optional<std::string> m_ofJob;
};

} // namespace thresher
