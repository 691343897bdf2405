#include "searcher/engine/questions.h"

#include "common/base/text.h"
#include "common/config/live_keys.h"

#include <algorithm>

namespace thresher {
namespace {

bool offers(const RunQuestion& question, const std::string& name) {
    return std::ranges::count(question.choices, name, &RunQuestion::Choice::name) > 0;
}

std::vector<std::string> choiceNames(const RunQuestion& question) {
    std::vector<std::string> names;
    std::ranges::transform(question.choices, std::back_inserter(names), &RunQuestion::Choice::name);
    return names;
}

/// A name counts as it stands, although YAML would read `a: b` or `#1` as something else.
std::string chosenName(const RunQuestion& question, const std::string& typed) {
    if (offers(question, typed)) {
        return typed;
    }
    std::string name;
    const Message notYaml = errorOf([&] { name = textIn(valuesIn({"name=" + typed}), "name"); });
    if (notYaml || !offers(question, name)) {
        refuse("question.no_such_choice", {{"name", typed}, {"names", choiceNames(question)}});
    }
    return name;
}

} // namespace

bool holdsUp(const RunQuestion& question, const SearcherConfig& searcher, bool hasCompletedTrial) {
    // A run that began before the answer goes on asking.
    if (question.metric != searcher.metric) {
        return false;
    }
    return question.isAboutObjective() || (searcher.judgesAtRungs() && !(question.isOnlyForFirst && hasCompletedTrial));
}

bool answerStartsOver(const SearcherConfig& searcher) {
    return searcher.judgesAtRungs();
}

void addChoices(RunQuestion& question, const RunQuestion& other) {
    for (const RunQuestion::Choice& choice : other.choices) {
        if (question.isAboutObjective() && other.isAboutObjective() && !offers(question, choice.name) &&
            question.choices.size() < RunQuestion::mostChoices) {
            question.choices.push_back(choice);
        }
    }
}

std::string assignmentOf(const RunQuestion& question, const RunQuestion::Choice& choice) {
    if (!question.isAboutObjective()) {
        return "metrics.result_every=" + exactText(choice.every);
    }
    const bool canBeTyped = std::ranges::none_of(choice.name, [](unsigned char c) { return c < ' ' || c == 0x7f; });
    return "searcher.metric=" + (canBeTyped ? choice.name : Json(choice.name).dump(-1, ' ', true));
}

std::string commandOf(const RunQuestion& question, const RunQuestion::Choice& choice, ExperimentId experiment) {
    const std::string assignment = assignmentOf(question, choice);
    return "thresher experiment set " + displayText(experiment) + " " +
           (question.isAboutObjective() ? shellQuoted(assignment) : assignment);
}

Message matterOf(const RunQuestion& question) {
    if (question.isAboutObjective()) {
        return {"question.objective", {{"name", question.metric}, {"names", choiceNames(question)}}};
    }
    const Json args{{"name", question.metric}, {"results", question.results}, {"length", question.length}};
    return question.hasEnded ? Message{"question.length", args} : Message{"question.length_so_far", args};
}

Message askingOf(const RunQuestion& question, ExperimentId experiment) {
    std::vector<Message> commands;
    std::ranges::transform(question.choices, std::back_inserter(commands), [&](const RunQuestion::Choice& choice) {
        return Message{"question.command", {{"command", commandOf(question, choice, experiment)}}};
    });
    return {"question.open", {{"question", matterOf(question)}, {"commands", commands}}};
}

std::optional<ConfigAnswer> takeAnswer(const RunQuestion& question, std::vector<std::string>& assignments) {
    const ConfigAnswer asked =
        question.isAboutObjective() ? ConfigAnswer{"searcher", "metric"} : ConfigAnswer{"metrics", "result_every"};
    std::optional<ConfigAnswer> answer;
    std::vector<std::string> others;
    for (const std::string& assignment : assignments) {
        const auto equals = assignment.find('=');
        if (equals == std::string::npos || !namesKey(assignment.substr(0, equals), asked.group, asked.key)) {
            others.push_back(assignment);
            continue;
        }
        const std::string typed = assignment.substr(equals + 1);
        answer = asked;
        answer->value = question.isAboutObjective() ? Json(chosenName(question, typed)) : resultEveryIn(typed);
    }
    assignments = std::move(others);
    return answer;
}

} // namespace thresher
