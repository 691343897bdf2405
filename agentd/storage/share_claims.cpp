#include "agentd/storage/share_claims.h"

#include "agentd/storage/checkpoint_store.h"
#include "agentd/storage/store_claim.h"
#include "common/messages/wording.h"
#include "common/os/clock.h"
#include "common/os/log.h"
#include "common/os/places.h"

#include <algorithm>

namespace thresher {
namespace {

void writeClaim(const fs::path& folder, const Owner& owner) {
    // A share that is not mounted may have left an empty folder.
    if (!CheckpointStore(folder).isPrepared()) {
        throw fs::filesystem_error("claim", folder, std::make_error_code(std::errc::no_such_file_or_directory));
    }
    fs::create_directory(folder / claimsFolderOf(owner));
    writeFileDurably(folder / claimFileOf(owner), {});
}

} // namespace

void ShareClaims::add(const wire::ClaimShare& request, const Owner& owner) {
    if (Claim& claim = m_open[request.uuid]; claim.owner != owner) {
        claim = {request.sharedFolder, owner};
    }
}

std::vector<wire::BucketResult> ShareClaims::tend() {
    std::vector<wire::BucketResult> answers;
    for (const auto& [uuid, owner, error] : m_thread.takeResults()) {
        const auto open = m_open.find(uuid);
        if (open == m_open.end() || open->second.owner != owner) {
            continue;
        }
        if (!error) {
            answers.push_back({wire::BucketOrder::Kind::Claim, uuid});
            m_open.erase(open);
            continue;
        }
        Claim& claim = open->second;
        if (claim.pause == 0) {
            logWarning("Claiming " + claim.sharedFolder + " is tried again: " + wording(error));
        }
        claim.pause = std::clamp<Millis>(2 * claim.pause, 1000, 60'000);
        claim.due = steadyClock() + claim.pause;
    }
    for (auto& [uuid, claim] : m_open) {
        if (claim.due && *claim.due <= steadyClock()) {
            claim.due.reset();
            m_thread.offer([uuid, claim] {
                return Outcome{uuid, claim.owner,
                               errorOf([&] { writeClaim(expandHome(claim.sharedFolder), claim.owner); })};
            });
        }
    }
    return answers;
}

} // namespace thresher
