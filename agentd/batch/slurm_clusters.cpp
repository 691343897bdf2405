#include "agentd/batch/slurm_clusters.h"

#include "agentd/batch/slurm_commands.h"
#include "common/base/text.h"
#include "common/os/log.h"
#include "common/os/process.h"

namespace thresher {
namespace {

/// In sbatch's own order of rank.
std::string clustersInVariables() {
    Environment environment = currentEnvironment();
    return environment["SLURM_CLUSTERS"].empty() ? environment["SBATCH_CLUSTERS"] : environment["SLURM_CLUSTERS"];
}

} // namespace

SlurmClusters::SlurmClusters(const BatchSettings& settings, fs::path note)
    : m_note(std::move(note)), m_byVariables(clustersInVariables()), m_named(namedBy(settings)) {}

bool SlurmClusters::isOption(const std::string& argument) {
    return argument.starts_with("--clusters=") || argument.starts_with("--cluster=");
}

std::optional<std::string> SlurmClusters::forSubmitting(const BatchSettings& settings) const {
    if (!m_ofJob) {
        return namedBy(settings);
    }
    if (namedBy(settings) != m_named) {
        return std::nullopt;
    }
    // Where none is named, there may be no accounting database to look a name up in.
    return m_named.empty() ? "" : *m_ofJob;
}

std::set<std::string> SlurmClusters::mayHaveJobs() const {
    if (m_ofJob) {
        return {m_named.empty() ? "" : *m_ofJob};
    }
    std::set<std::string> clusters = occupied();
    const std::vector<std::string> named = m_named.empty() ? std::vector{m_named} : fieldsOf(m_named, ',');
    clusters.insert(named.begin(), named.end());
    return clusters;
}

bool SlurmClusters::isKnownToBeEmpty(const std::string& cluster) const {
    return !fs::exists(doubtMark()) && !occupied().contains(cluster);
}

void SlurmClusters::setInDoubt(bool isInDoubt) const {
    if (!m_ofJob) {
        isInDoubt ? writeFile(doubtMark(), {}) : removeTree(doubtMark());
    }
}

void SlurmClusters::noteSubmission(const std::string& reply) const {
    for (const std::string& line : fieldsOf(reply, '\n')) {
        const auto end = line.find_first_not_of("0123456789");
        if (!line.empty() && (end == std::string::npos || (end > 0 && line[end] == ';'))) {
            std::set<std::string> clusters = occupied();
            clusters.insert(end == std::string::npos ? "" : line.substr(end + 1));
            noteOccupied(clusters);
        }
    }
}

void SlurmClusters::noteOccupied(const std::set<std::string>& clusters) const {
    if (!m_ofJob && clusters != occupied()) {
        logIfFails("Noting which clusters have jobs", [&] { writeFileDurably(m_note, toStrictJson(Json(clusters))); });
    }
}

std::string SlurmClusters::namedBy(const BatchSettings& settings) const {
    std::string named = m_byVariables;
    for (const std::string& argument : settings.arguments) {
        if (isOption(argument)) {
            named = argument.substr(argument.find('=') + 1);
        }
    }
    return named;
}

std::set<std::string> SlurmClusters::occupied() const {
    std::set<std::string> clusters;
    logIfFails("Reading which clusters have jobs", [&] {
        if (fs::exists(m_note)) {
            parseJson(readFile(m_note)).get_to(clusters);
        }
    });
    return clusters;
}

} // namespace thresher
