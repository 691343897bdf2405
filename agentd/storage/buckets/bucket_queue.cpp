#include "agentd/storage/buckets/bucket_queue.h"

#include "agentd/storage/buckets/rclone.h"
#include "common/os/clock.h"
#include "common/os/places.h"

#include <algorithm>

namespace thresher {

using OrderKind = wire::BucketOrder::Kind;

BucketQueue::~BucketQueue() {
    for (const Errand& errand : m_errands) {
        if (errand.stop) {
            errand.stop->wake();
        }
    }
}

void BucketQueue::add(wire::BucketOrder order, Environment environment) {
    if (order.kind == OrderKind::Remove) {
        callOff(OrderKind::Store, order.uuid);
    }
    const auto same = std::ranges::find_if(m_errands, [&](const Errand& errand) {
        return errand.order.kind == order.kind && errand.order.uuid == order.uuid && !errand.isCalledOff;
    });
    Errand& errand = same == m_errands.end() ? m_errands.emplace_back() : *same;
    errand.order = std::move(order);
    errand.environment = std::move(environment);
}

void BucketQueue::callOff(OrderKind kind, const std::string& uuid) {
    for (Errand& errand : m_errands) {
        if (errand.order.kind == kind && errand.order.uuid == uuid) {
            errand.isCalledOff = true;
            errand.stop ? errand.stop->wake() : void();
        }
    }
    m_errands.remove_if([](const Errand& errand) { return errand.isCalledOff && !errand.stop; });
}

std::vector<wire::BucketResult> BucketQueue::tend() {
    std::vector<wire::BucketResult> results;
    for (Lane* lane : {&m_fetches, &m_others}) {
        for (const Message& error : lane->current ? lane->thread.takeResults() : std::vector<Message>()) {
            if (auto result = finish(*std::exchange(lane->current, {}), error)) {
                results.push_back(std::move(*result));
            }
        }
        if (!lane->current) {
            start(*lane, lane == &m_fetches);
        }
    }
    return results;
}

bool BucketQueue::isAtWork() const {
    return std::ranges::any_of(m_errands, [&](const Errand& errand) {
        return !m_outages.contains({errand.order.bucket.url(), errand.order.kind});
    });
}

void BucketQueue::watchWith(Poller& poller) const {
    for (const Lane* lane : {&m_fetches, &m_others}) {
        if (lane->current) {
            poller.add(lane->thread.descriptor());
        }
    }
}

void BucketQueue::start(Lane& lane, bool fetches) {
    const auto next = std::ranges::find_if(m_errands, [&](const Errand& errand) {
        const auto outage = m_outages.find({errand.order.bucket.url(), errand.order.kind});
        return (errand.order.kind == OrderKind::Fetch) == fetches &&
               (fetches || outage == m_outages.end() || steadyClock() >= outage->second.until);
    });
    if (next == m_errands.end()) {
        return;
    }
    next->stop = std::make_shared<Waker>();
    lane.current = next;
    lane.thread.offer([errand = *next, store = m_store, installed = m_installedRclone] {
        return errorOf([&] {
            const wire::BucketOrder& order = errand.order;
            const Rclone rclone(fs::exists(installed) ? installed : findRclone(errand.environment), order.bucket,
                                errand.environment, errand.stop->descriptor());
            if (order.kind == OrderKind::Fetch) {
                rclone.fetch(store, order.uuid, order.files);
            } else {
                order.kind == OrderKind::Store ? rclone.store(store, order.uuid) : rclone.remove(order.uuid);
            }
        });
    });
}

std::optional<wire::BucketResult> BucketQueue::finish(std::list<Errand>::iterator errand, const Message& error) {
    wire::BucketResult result{errand->order.kind, errand->order.uuid, errand->order.ticket, error};
    const std::pair service{errand->order.bucket.url(), result.kind};
    const bool isWanted = !errand->isCalledOff;
    // Trying again cannot mend the checkpoint itself.
    if (error && isWanted && result.kind != OrderKind::Fetch && !error.code.starts_with("checkpoint.")) {
        Outage& outage = m_outages[service];
        outage.pause = std::min<Millis>(2 * outage.pause, 60'000);
        outage.until = steadyClock() + outage.pause;
        errand->stop.reset();
        m_errands.splice(m_errands.end(), m_errands, errand);
        return result;
    }
    if (!error) {
        m_outages.erase(service);
    }
    m_errands.erase(errand);
    return isWanted ? std::optional(result) : std::nullopt;
}

} // namespace thresher
