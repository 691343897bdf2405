#include "agentd/host/trial_setup.h"

#include "common/config/entrypoint.h"
#include "common/os/places.h"

namespace thresher {
namespace {

std::string joinPaths(const std::string& first, const std::string& second) {
    return first.empty() || second.empty() ? first + second : first + ":" + second;
}

} // namespace

std::string ownPythonPath() {
    return joinPaths(sharedDataFolder() / "python/thresher/_startup", sharedDataFolder() / "python");
}

std::vector<std::string> environmentPrefix(const Json& config) {
    return valueAt(config, "environment.requirements").is_null() ? std::vector<std::string>()
                                                                 : launcherOf("thresher.environments", "--");
}

std::vector<std::string> hookPrefix(const fs::path& code, const Json& config) {
    const bool runsItself =
        displayText(config.value("entrypoint", Json())).find("startup-hook.sh") != std::string::npos;
    if (runsItself || !fs::exists(code / "startup-hook.sh")) {
        return {};
    }
    // A file from Windows has a carriage return at the end of each command.
    return {"bash", "--norc", "-c", R"sh(thresher_command=("$@"); set --
trap 'echo "startup-hook.sh ended with status $?; the lines before this may say why." >&2; exit 1' EXIT
set -e
if grep -q $'\r$' startup-hook.sh; then eval "$(tr -d '\r' <startup-hook.sh)"; else . ./startup-hook.sh; fi
if [ -d "${THRESHER_WAITING_OUTPUTS-}" ]; then
    cp -alf "$THRESHER_WAITING_OUTPUTS/." "$THRESHER_WAITING_OUTPUTS/.." && rm -rf "$THRESHER_WAITING_OUTPUTS" || exit
fi
trap - EXIT
exec "${thresher_command[@]}")sh",
            "startup-hook"};
}

void TrialSetup::configure(const ServerSettings& settings) {
    m_settings = settings;
    if (settings.python.empty()) {
        return;
    }
    // Scripts, not links: a virtual environment's interpreter finds its packages by the path that it was called by.
    fs::create_directories(interpreterFolder());
    const std::string script = "#!/bin/sh\nexec " + shellQuoted(expandHome(settings.python).string()) + " \"$@\"\n";
    for (const char* name : {"python", "python3"}) {
        const fs::path file = interpreterFolder() / name;
        if (settings.python == name) {
            fs::remove(file); // It would only find itself.
        } else if (!fs::exists(file) || readFile(file) != script) {
            writeFileDurably(file, script);
            fs::permissions(file, fs::perms::owner_all);
        }
    }
}

Environment TrialSetup::environment(Environment base, const std::vector<std::string>& assignments) const {
    for (const auto& [name, value] : m_settings.variables) {
        base[name] = value;
    }
    for (const std::string& assignment : assignments) {
        const auto equals = assignment.find('=');
        base[assignment.substr(0, equals)] = assignment.substr(equals + 1);
    }
    base.emplace("PYTHONUNBUFFERED", "1");
    base.emplace("PATH", "/usr/local/bin:/usr/bin:/bin");
    base["PATH"] = joinPaths(joinPaths(interpreterPath(), base["PATH"]), programPath());
    base["PYTHONPATH"] = joinPaths(ownPythonPath(), base["PYTHONPATH"]);
    return base;
}

std::vector<std::string> TrialSetup::command(const std::vector<std::string>& words) const {
    if (m_settings.setup.empty()) {
        return words;
    }
    // /etc/profile defines `module`. The user's own profile is not read: many end by replacing bash with another shell.
    // A cluster's setup may name a scratch folder after SLURM_JOB_ID, which reaches the trial only if that exports it.
    std::string script = R"(thresher_command=("$@"); set --
thresher_given=$(export -p) thresher_folder=$PWD
thresher_gpus=$CUDA_VISIBLE_DEVICES thresher_order=$CUDA_DEVICE_ORDER
[ -r /etc/profile ] && . /etc/profile >/dev/null 2>&1
thresher_path=$PATH
eval "$thresher_given"
PATH=$PATH:$thresher_path
cd "$thresher_folder"
[ -z "$THRESHER_JOB_ID" ] || SLURM_JOB_ID=$THRESHER_JOB_ID
trap 'echo "The setup of this server ended with status $?; the lines before this may say why." >&2; exit 1' EXIT
)";
    script += "eval " + shellQuoted(m_settings.setup) + " || exit\ntrap - EXIT\n";
    script += "export PATH=" + shellQuoted(interpreterPath().empty() ? "" : interpreterPath() + ":") +
              "\"$PATH\":" + shellQuoted(programPath());
    script += " PYTHONPATH=" + shellQuoted(ownPythonPath()) + R"(${PYTHONPATH:+:$PYTHONPATH}
export CUDA_VISIBLE_DEVICES=$thresher_gpus
[ -z "$thresher_order" ] || export CUDA_DEVICE_ORDER=$thresher_order
cd "$thresher_folder" && exec "${thresher_command[@]}")";
    std::vector<std::string> wrapped{"bash", "--norc", "-c", script, "setup"};
    wrapped.insert(wrapped.end(), words.begin(), words.end());
    return wrapped;
}

fs::path TrialSetup::uv() const {
    for (const fs::path& folder : {currentUv(), bundledUvFolder()}) {
        if (fs::exists(folder / "bin/uv")) {
            return fs::canonical(folder) / "bin/uv";
        }
    }
    return {};
}

/// With the interpreter's own folder, for `torchrun` and the like.
std::string TrialSetup::interpreterPath() const {
    return m_settings.python.empty() ? "" : joinPaths(interpreterFolder(), expandHome(m_settings.python).parent_path());
}

std::string TrialSetup::programPath() const {
    return joinPaths(programFolder(), fs::exists(currentTrainer()) ? currentTrainer() / "bin" : "");
}

} // namespace thresher
