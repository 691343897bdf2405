#include "common/messages/wording.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "gui/cli/commands.h"
#include "gui/cli/master_control.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/views.h"
#include "gui/cli/waiting.h"
#include "gui/client/attaching.h"
#include "gui/client/parcels.h"
#include "gui/master/store/backup.h"
#include "gui/master/store/integrity.h"
#include "gui/master/store/local_files.h"
#include "gui/master/store/origin.h"
#include "gui/master/store/schema.h"

#include <algorithm>

namespace thresher::cli {
namespace {

struct BackupArguments : Arguments {
    fs::path file;
    bool overwrite = false;

    void declare(CLI::App& command) {
        addPath(command, "FILE", file, "The file to write");
        addOverwrite(command, overwrite);
    }
};

int fetch(const BackupArguments& arguments, std::optional<ExperimentId> experiment, const std::string& remark) {
    const fs::path target = fs::weakly_canonical(fs::absolute(arguments.file));
    if (fs::is_directory(target) || !fs::is_directory(target.parent_path())) {
        refuse("parcel.no_place", {{"path", arguments.file.string()}});
    }
    if (staysInside(target.lexically_relative(arguments.open().root()).string())) {
        refuse("parcel.in_workspace", {{"path", arguments.file.string()}});
    }
    if (fs::exists(target) && !arguments.overwrite) {
        refuse("parcel.exists", {{"path", arguments.file.string()}});
    }
    Client client = arguments.connect();
    const api::Parcel parcel = fetchParcel(client, experiment, arguments.file);
    printLosses(parcel.losses);
    return report(arguments, {{"file", arguments.file.string()}, {"size", parcel.size}},
                  "Wrote " + arguments.file.string() + ", " + sizeText(parcel.size) + ". " + remark);
}

void requireFile(const fs::path& file) {
    if (!fs::is_regular_file(file)) {
        refuse("parcel.no_file", {{"path", file.string()}});
    }
}

/// Opening a backup changes it, so that is done to a copy.
class BackupCopy {
public:
    BackupCopy(fs::path place, const fs::path& original) : m_path(std::move(place)) {
        requireFile(original);
        fs::copy_file(original, m_path);
        fs::permissions(m_path, fs::perms::owner_read | fs::perms::owner_write);
    }

    [[nodiscard]] const fs::path& path() const { return m_path; }

private:
    fs::path m_path;
    RemovedAtEnd m_tidy{m_path};
};

int workspaceBackup(const BackupArguments& arguments) {
    return fetch(arguments, {}, "It holds the master's key and the configs' secrets. Checkpoints stay on the agents.");
}

struct RestoreArguments : Arguments {
    fs::path file;
    bool force = false;
    bool ignoresChecksum = false;

    void declare(CLI::App& command) {
        addPath(command, "FILE", file, "The file to read");
        command.add_flag("--force", force, "Take over its servers, and the place of a database, which is kept");
        command.add_flag("--ignore-checksum", ignoresChecksum, "Use a backup that can be read, though it has changed");
    }
};

int workspaceRestore(const RestoreArguments& arguments) {
    requireFile(arguments.file);
    const Workspace workspace(arguments.workspace);
    refuseIfAttached(workspace);
    if (fs::exists(workspace.database()) && !fs::is_empty(workspace.database()) && !arguments.force) {
        refuse("restore.occupied", {{"path", workspace.root().string()}});
    }
    const BackupCopy copy(workspace.parcel(randomUuid()), arguments.file);
    acceptParcel(copy.path(), "backup", arguments.file, arguments.ignoresChecksum);
    if (const auto servers = serversIn(copy.path()); !servers.empty() && !arguments.force) {
        refuse("restore.takes_servers", {{"agents", servers}});
    }
    restoreFrom(workspace, copy.path(), false);

    Client client(workspace);
    std::vector<std::string> missing;
    std::vector<std::string> unheard;
    for (const api::AgentView& agent : settledAgents(client)) {
        if (!agent.isConnected) {
            unheard.push_back(agent.server.name);
        }
        std::ranges::transform(agent.server.losses, std::back_inserter(missing),
                               [](const Message& loss) { return wording(loss); });
    }
    std::vector<Row> lines{{"Restored " + arguments.file.string() + ". Its active experiments are paused."}};
    std::ranges::transform(missing, std::back_inserter(lines), [](const std::string& line) { return Row{line}; });
    if (!unheard.empty()) {
        lines.push_back({"Not yet heard from: " + listText(unheard) +
                         ". Once they connect, `thresher workspace check` says what is missing."});
    }
    arguments.json ? printJson({{"restored", true}, {"missing", missing}, {"not_heard_from", unheard}})
                   : printTable(lines);
    return 0;
}

struct WorkspaceCheckArguments : Arguments {
    fs::path file;

    void declare(CLI::App& command) {
        command.add_option("BACKUP", file, "Check this file instead; it touches no server");
    }
};

std::vector<Finding> checkBackup(const WorkspaceCheckArguments& arguments) {
    // A backup may be tested on a machine that has no workspace, and gets none by it.
    const fs::path folder = Workspace::isAt(Workspace::locate(arguments.workspace))
                                ? arguments.open().parcel(randomUuid())
                                : fs::temp_directory_path() / randomUuid();
    createPrivateFolder(folder);
    const RemovedAtEnd tidy(folder);
    return acceptParcel(BackupCopy(folder / "backup", arguments.file).path(), "backup", arguments.file);
}

int workspaceCheck(const WorkspaceCheckArguments& arguments) {
    if (!arguments.file.empty()) {
        return reportFindings(checkBackup(arguments), arguments.json);
    }
    const Workspace workspace = arguments.open();
    std::vector<Finding> findings;
    auto lock = workspace.attachment() ? std::nullopt : tryLock(workspace.lock());
    if (const Message loss = lock ? lossOfDatabase(workspace) : Message{}) {
        findings = {{"file", Finding::Grade::Bad, loss}};
    } else if (lock && fs::exists(workspace.database())) {
        // Without a master where that can be, since none starts on a damaged database.
        Database database(workspace.database());
        leaveFilesAsFound(workspace, database);
        if (const Message unfit = errorOf([&] { refuseNewerFormat(database); })) {
            findings = {{"file", Finding::Grade::Bad, unfit}};
        } else {
            findings = checkIntegrity(database);
            std::ranges::move(checkLocalFiles(workspace, database), std::back_inserter(findings));
        }
    } else {
        lock.reset();
        findings = Client(workspace).call(api::CheckWorkspace{}).findings;
    }
    return reportFindings(findings, arguments.json);
}

int workspaceTakeOver(const Arguments& arguments) {
    const bool wasCopy = takeOver(arguments.open());
    return report(arguments, {{"taken_over", wasCopy}},
                  wasCopy ? "This workspace is the original now. Its active experiments are paused: resume them once "
                            "their servers have connected."
                          : "This workspace is the original already.");
}

struct ExportArguments : Arguments {
    std::int64_t id = 0;
    fs::path file;
    bool overwrite = false;

    void declare(CLI::App& command) {
        addId(command, id);
        addPath(command, "FILE", file, "The file to write");
        addOverwrite(command, overwrite);
    }
};

int experimentExport(const ExportArguments& arguments) {
    return fetch({arguments.common(), arguments.file, arguments.overwrite}, ExperimentId{arguments.id},
                 "Checkpoints, .env files and private keys are not in it.");
}

struct ImportArguments : Arguments {
    fs::path file;

    void declare(CLI::App& command) { addPath(command, "FILE", file, "The file to read"); }
};

int experimentImport(const ImportArguments& arguments) {
    requireFile(arguments.file);
    Client client = arguments.makeAndConnect();
    const api::ExperimentView experiment = importParcel(client, arguments.file);
    return report(arguments, toJson(experiment),
                  "It is experiment " + std::to_string(numberOf(experiment.id)) + ", " + experiment.name + ".");
}

} // namespace

void addWorkspaceCommands(CommandGroup& program) {
    CommandGroup workspace = program.addGroup("workspace", "Back up, restore, check or move all of the data");
    workspace.add("backup", "Write all but the checkpoints into one file, while searches run", workspaceBackup);
    workspace.add("restore", "Go back to a backup, and take in what the agents still hold", workspaceRestore);
    workspace.add("check", "Read all that is stored, and report damage", workspaceCheck);
    workspace.add("take-over", "Make this copy the original, with its servers and checkpoints", workspaceTakeOver);
    addWorkspaceMove(workspace);
}

void addExperimentExportAndImport(CommandGroup& experiment) {
    experiment.add("export", "Write its config, code, metrics and logs into one file", experimentExport);
    experiment.add("import", "Add an exported experiment to this workspace", experimentImport);
}

} // namespace thresher::cli
