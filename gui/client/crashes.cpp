#include "gui/client/crashes.h"

#include "common/messages/wording.h"

#include <algorithm>
#include <sstream>

namespace thresher {
namespace {

constexpr std::string_view outOfMemoryCode = "run.out_of_memory";

/// Empty if that argument is no message.
Message argumentOf(const Message& message, const char* name) {
    const Json argument = message.args.is_object() ? message.args.value(name, Json()) : Json();
    return argument.is_object() && argument.contains("code") ? argument.get<Message>() : Message{};
}

/// Its words, without those that hold a digit or a slash: numbers, addresses, ids and paths.
std::string likenessOf(const Message& cause) {
    const Message gist = gistOf(cause);
    if (gist.code == outOfMemoryCode) {
        return gist.code;
    }
    std::istringstream words(wording(gist));
    std::string likeness;
    for (std::string word; words >> word;) {
        if (word.find_first_of("0123456789/\\") == std::string::npos) {
            likeness += word + ' ';
        }
    }
    return likeness;
}

} // namespace

Message gistOf(const Message& cause) {
    if (cause.code == "run.last_words") {
        return {"general.list", {{"items", cause.args.value("line", Json())}}};
    }
    const bool isWrapped = cause.code == "run.lacks_module" || cause.code == "experiment.paused_itself" ||
                           cause.code == "experiment.failed" || cause.code == "experiment.some_failed";
    // What a script printed before a signal ended it is rarely the cause.
    if (const Message inner = argumentOf(cause, isWrapped ? "cause" : "output")) {
        if (cause.code != "run.signalled") {
            return gistOf(inner);
        }
        Message bare = cause;
        bare.args.erase("output");
        return bare;
    }
    return cause;
}

std::optional<TrialFate> fateOf(const api::TrialView& trial) {
    if (trial.state == TrialState::Failed) {
        return TrialFate{trial.id, trial.hparams, trial.reason ? trial.reason : Message{"crashes.unknown"}};
    }
    if (trial.reason.code == "trial.restarted" && !hasEnded(trial.state)) {
        return TrialFate{trial.id, trial.hparams, argumentOf(trial.reason, "cause"), true};
    }
    if (trial.metric() || trial.state == TrialState::Completed) {
        return TrialFate{trial.id, trial.hparams};
    }
    return std::nullopt;
}

Message CrashGroup::headline() const {
    const Message gist = gistOf(cause);
    const Json args{{"count", trials.size()}, {"cause", gist}, {"conditions", conditionsOf(ground)}};
    if (gist.code == outOfMemoryCode) {
        return ground.conditions.empty() ? Message{"crashes.memory", args} : Message{"crashes.memory_with", args};
    }
    return ground.conditions.empty() ? Message{"crashes.other", args} : Message{"crashes.other_with", args};
}

Message CrashGroup::remarks() const {
    Message spared = ground.conditions.empty() ? Message{} : Message{"crashes.spared", {{"count", ground.others}}};
    if (restarting == 0) {
        return spared;
    }
    return {"general.both", {{"first", Message{"crashes.restarting", {{"count", restarting}}}}, {"second", spared}}};
}

std::vector<CrashGroup> crashGroupsOf(const std::vector<std::string>& searched, const std::vector<TrialFate>& fates) {
    // Each search for common ground goes through all trials.
    constexpr std::size_t mostExplained = 10;
    std::vector<const Json*> sound;
    std::map<std::string, std::vector<const TrialFate*>> byLikeness;
    for (const TrialFate& fate : fates) {
        if (fate.cause) {
            byLikeness[likenessOf(fate.cause)].push_back(&fate);
        } else {
            sound.push_back(&fate.hparams);
        }
    }
    std::vector<std::vector<const TrialFate*>> lots;
    std::ranges::transform(byLikeness, std::back_inserter(lots), [](const auto& entry) { return entry.second; });
    std::ranges::sort(lots, {}, [](const auto& lot) { return std::pair(-std::ssize(lot), lot.front()->id); });
    std::vector<CrashGroup> groups;
    for (const std::vector<const TrialFate*>& lot : lots) {
        CrashGroup& group = groups.emplace_back(CrashGroup{lot.front()->cause});
        std::vector<const Json*> points;
        for (const TrialFate* fate : lot) {
            group.trials.push_back(fate->id);
            group.restarting += fate->isRestarting ? 1 : 0;
            points.push_back(&fate->hparams);
        }
        if (groups.size() <= mostExplained) {
            group.ground = commonGroundOf(searched, points, sound);
        }
    }
    return groups;
}

std::vector<CrashGroup> crashGroupsOf(const std::vector<std::string>& searched,
                                      const std::vector<api::TrialView>& trials) {
    std::vector<TrialFate> fates;
    for (const api::TrialView& trial : trials) {
        if (auto fate = fateOf(trial)) {
            fates.push_back(std::move(*fate));
        }
    }
    return crashGroupsOf(searched, fates);
}

} // namespace thresher
