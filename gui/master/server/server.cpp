#include "gui/master/server/server.h"

#include "common/messages/wording.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/system.h"
#include "gui/master/server/master_loop.h"
#include "gui/master/server/relay.h"
#include "gui/master/server/standby.h"
#include "gui/master/services/parcels.h"
#include "gui/master/store/backup.h"

namespace thresher {
namespace {

/// Whether there is room for a burst of commits. With less, the master would start and stop with each page that comes
/// free.
bool hasRoom(const Workspace& workspace) {
    const fs::path probe = workspace.root() / "probe";
    const bool isWritable = !errorOf([&] { writeFileDurably(probe, randomBytes(std::size_t{4} << 20U)); });
    removeTree(probe);
    removeTree(fs::path(probe).concat(".new"));
    return isWritable;
}

/// Waits out a full disk. The agents keep all that the master has not stored, and go on alone meanwhile.
ServeOutcome serveOrAwaitRoom(const Workspace& workspace, const ServeOptions& options, const Waker& stop) {
    try {
        finishRestore(workspace);
        return MasterLoop(workspace, options).run(stop);
    } catch (const StoreError& error) {
        if (error.message().code != "store.unwritable") {
            throw;
        }
        const Message cause{"store.awaiting_room", {{"cause", error.message()}}};
        logWarning(wording(cause));
        removeParcels(workspace, {});
        ServeOutcome outcome;
        do {
            outcome = turnClientsAway(workspace, cause, 2000, false, stop);
        } while (outcome.startsAfresh && !hasRoom(workspace));
        return outcome;
    }
}

/// Logins that fail are tried ever more rarely, or the server would take them for an attack.
ServeOutcome relayOrAwaitMaster(const Workspace& workspace, const Attachment& attachment, const ServeOptions& options,
                                Millis& pause, const Waker& stop) {
    const Millis began = steadyClock();
    ServeOutcome outcome;
    Message cause = errorOf([&] { outcome = serveAsRelay(workspace, attachment, options, stop); });
    if (!cause) {
        return outcome;
    }
    if (cause.code == "link.key_refused") {
        cause = {"attach.key_refused", {{"key", toHex(KeyPair::loadOrCreate(workspace.key()).publicKey)}}};
    } else if (cause.code == "link.handshake_failed") {
        cause = {"attach.wrong_key"};
    }
    cause = {"attach.unreachable", {{"address", attachment.address}, {"cause", cause}}};
    logWarning(wording(cause));
    pause = steadyClock() - began > 30'000 ? 500 : std::min<Millis>(2 * pause, 30'000);
    outcome = turnClientsAway(workspace, cause, pause, true, stop);
    // A relay in the background gives up in the end: the next client starts another.
    outcome.startsAfresh = outcome.startsAfresh && (!options.isBackground || pause < 30'000);
    return outcome;
}

} // namespace

ServeOutcome serve(const Workspace& workspace, const ServeOptions& options, const Waker& stop) {
    // Each agent's link takes five descriptors, and a login often allows only 1,024.
    allowOpenFiles(8192);
    // A background master's standard error is that file already.
    if (!options.isBackground) {
        copyLogTo(privateFile(workspace.log()));
    }
    ServeOutcome outcome;
    Millis pause = 500;
    do {
        const auto attachment = workspace.attachment();
        outcome = attachment ? relayOrAwaitMaster(workspace, *attachment, options, pause, stop)
                             : serveOrAwaitRoom(workspace, options, stop);
    } while (outcome.startsAfresh);
    return outcome;
}

} // namespace thresher
