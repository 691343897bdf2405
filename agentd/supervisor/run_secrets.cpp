#include "agentd/supervisor/run_secrets.h"

#include "common/config/secret_files.h"
#include "common/os/process.h"

namespace thresher {

Secrets secretsOfRun(const Launch& launch) {
    Secrets secrets;
    secrets.addVariables(currentEnvironment());
    secrets.addVariables(launch.variables);
    secrets.addConfig(launch.spec.config);

    // What cannot be read here, the script cannot read either.
    std::error_code unreadable;
    const auto addIfEnvFile = [&](const fs::path& name, const fs::path& file) {
        if (std::error_code unknowable;
            isEnvFile(name) && fs::is_regular_file(file, unknowable) && mayRead(file, false)) {
            secrets.addFile(name, readFile(file));
        }
    };
    for (fs::recursive_directory_iterator entry(launch.code, unreadable), end; entry != end;
         entry.increment(unreadable)) {
        addIfEnvFile(entry->path().lexically_relative(launch.code), entry->path());
    }
    for (const auto& [path, target] : launch.spec.links) {
        addIfEnvFile(path, expandHome(target));
    }
    for (const auto& [path, target] : launch.spec.neighbours) {
        addIfEnvFile(path, target);
    }
    return secrets;
}

} // namespace thresher
