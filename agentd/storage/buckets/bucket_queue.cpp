#include "agentd/storage/buckets/bucket_queue.h"

#include "agentd/storage/buckets/rclone.h"
#include "common/os/clock.h"
#include "common/os/places.h"

#include <algorithm>

namespace thresher {

using OrderKind = wire::BucketOrder::Kind;

BucketQueue::~BucketQueue() {
    for (const Task& task : m_tasks) {
        if (task.stop) {
            task.stop->wake();
        }
    }
}

void BucketQueue::add(wire::BucketOrder order, Environment environment, Owner owner) {
    if (order.kind == OrderKind::Remove) {
        callOff(OrderKind::Store, order.uuid);
    }
    const auto same = std::ranges::find_if(m_tasks, [&](const Task& task) {
        return task.order.kind == order.kind && task.order.uuid == order.uuid && !task.isCalledOff;
    });
    Task& task = same == m_tasks.end() ? m_tasks.emplace_back() : *same;
    task.order = std::move(order);
    task.environment = std::move(environment);
    task.owner = std::move(owner);
}

void BucketQueue::callOff(OrderKind kind, const std::string& uuid) {
    for (Task& task : m_tasks) {
        if (task.order.kind == kind && task.order.uuid == uuid) {
            task.isCalledOff = true;
            if (task.stop) {
                task.stop->wake();
            }
        }
    }
    m_tasks.remove_if([](const Task& task) { return task.isCalledOff && !task.stop; });
}

std::vector<wire::BucketResult> BucketQueue::tend() {
    std::vector<wire::BucketResult> results;
    for (Lane* lane : {&m_fetches, &m_others}) {
        for (const wire::BucketResult& done :
             lane->current ? lane->thread.takeResults() : std::vector<wire::BucketResult>()) {
            if (auto result = finish(*std::exchange(lane->current, {}), done)) {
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
    return std::ranges::any_of(
        m_tasks, [&](const Task& task) { return !m_outages.contains({task.order.bucket.url(), task.order.kind}); });
}

void BucketQueue::watchWith(Poller& poller) const {
    for (const Lane* lane : {&m_fetches, &m_others}) {
        if (lane->current) {
            poller.add(lane->thread.descriptor());
        }
    }
}

void BucketQueue::start(Lane& lane, bool fetches) {
    const auto next = std::ranges::find_if(m_tasks, [&](const Task& task) {
        const auto outage = m_outages.find({task.order.bucket.url(), task.order.kind});
        return (task.order.kind == OrderKind::Fetch) == fetches &&
               (fetches || outage == m_outages.end() || steadyClock() >= outage->second.until);
    });
    if (next == m_tasks.end()) {
        return;
    }
    next->stop = std::make_shared<Waker>();
    lane.current = next;
    lane.thread.offer([task = *next, store = m_store, installed = m_installedRclone] {
        const wire::BucketOrder& order = task.order;
        wire::BucketResult result{order.kind, order.uuid};
        noteFileFailure(result, [&] {
            const Rclone rclone(fs::exists(installed) ? installed : findRclone(task.environment), order.bucket,
                                task.environment, task.stop->descriptor());
            switch (order.kind) {
            case OrderKind::Store:
                rclone.store(store, order.uuid);
                break;
            case OrderKind::Fetch:
                rclone.fetch(store, order.uuid, order.files);
                break;
            case OrderKind::Remove:
                rclone.remove(order.uuid, order.savedAt, task.owner);
                break;
            case OrderKind::Claim:
                rclone.claim(task.owner);
                break;
            }
        });
        return result;
    });
}

std::optional<wire::BucketResult> BucketQueue::finish(std::list<Task>::iterator task, wire::BucketResult result) {
    // The order may have been repeated meanwhile, with a new ticket.
    result.ticket = task->order.ticket;
    const std::pair service{task->order.bucket.url(), result.kind};
    const bool isWanted = !task->isCalledOff;
    if (result.error && isWanted && result.kind != OrderKind::Fetch && !isFaultOfCheckpoint(result.fault)) {
        Outage& outage = m_outages[service];
        outage.pause = std::min<Millis>(2 * outage.pause, 60'000);
        outage.until = steadyClock() + outage.pause;
        task->stop.reset();
        m_tasks.splice(m_tasks.end(), m_tasks, task);
        return result;
    }
    if (!result.error) {
        m_outages.erase(service);
    }
    m_tasks.erase(task);
    return isWanted ? std::optional(result) : std::nullopt;
}

} // namespace thresher
