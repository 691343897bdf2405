#include "agentd/supervisor/observations.h"

#include "common/base/limits.h"
#include "common/os/clock.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

constexpr std::size_t longestExcerpt = 300;
constexpr std::size_t mostEvidenceLines = 5;
constexpr std::size_t mostEvidenceValues = 20;
constexpr std::size_t mostReadingLines = 500;
constexpr std::size_t largestOptions = std::size_t{64} << 10U;

void require(bool holds, const char* rule) {
    if (!holds) {
        throw std::invalid_argument(rule);
    }
}

std::span<const Json> firstOf(const Json& list, std::size_t most) {
    return std::span(list.get_ref<const Json::array_t&>()).first(std::min(most, list.size()));
}

/// To six digits. Rounded down, a script's last result would fall short of its length.
double roundedUp(double every) {
    const double scale = std::pow(10, std::clamp(5 - std::floor(std::log10(every)), 0.0, 15.0));
    return std::max(1.0, std::ceil((every * scale) - 1e-9)) / scale;
}

} // namespace

double numberFrom(const Json& value) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const double special : {std::nan(""), infinity, -infinity}) {
        if (value.is_string() && value == exactText(special)) {
            return special;
        }
    }
    return value.is_boolean() ? static_cast<double>(value.get<bool>()) : value.get<double>();
}

bool Observations::handle(const std::string& type, const Json& request, Recorder& recorder) {
    if (type == "wrong_argument") {
        if (!m_wrongArgument) {
            m_wrongArgument = wrongArgumentOf(request);
            recorder.write(WrongArgumentRecord{m_wrongArgument});
        }
    } else if (type == "question") {
        if (m_isChief) {
            recorder.write(QuestionRecord{questionOf(request)});
        }
    } else if (type == "objective") {
        const ObjectiveRecord record{m_metric, request.at("name"), request.value("has_rivals", false)};
        require(!record.name.empty() && record.name.size() <= longestMetricName, "an objective needs a name");
        if (m_isChief) {
            recorder.write(record);
        }
    } else if (type == "options") {
        mergeOptions(request.at("options"), recorder);
    } else if (type == "packages") {
        const PackagesRecord record{request.at("packages").get<Packages>()};
        require(toStrictJson(record.packages).size() <= largestOptions, "a list of packages is at most 64 KiB");
        if (m_isChief) {
            recorder.write(record);
        }
    } else if (type == "suggestions") {
        require(request.at("values").is_object() && request.at("space").is_object(), "values and space are maps");
        const SuggestionsRecord record{toStrictJson(request["values"]), toStrictJson(request["space"])};
        require(record.values.size() + record.space.size() <= 4 * largestOptions, "suggestions are at most 256 KiB");
        if (m_isChief) {
            recorder.write(record);
        }
    } else if (type == "axes") {
        mergeAxes(request.at("axes"), recorder);
    } else if (type == "readings") {
        if (m_isChief && m_isTest) {
            recorder.write(NoteRecord{wallClock(), readingsOf(request)});
        }
    } else {
        return false;
    }
    return true;
}

std::string Observations::excerptOf(const Json& text) const {
    const std::string whole = m_secrets.masked(text.is_string() ? text.get<std::string>() : toStrictJson(text));
    return startOfText(whole, longestExcerpt) + (whole.size() > longestExcerpt ? "…" : "");
}

std::vector<std::string> Observations::linesOf(const Json& owner) const {
    const Json given = owner.value("lines", Json::array());
    std::vector<std::string> lines;
    for (const Json& line : firstOf(given, mostEvidenceLines)) {
        lines.push_back(excerptOf(line));
    }
    return lines;
}

RunQuestion Observations::questionOf(const Json& request) const {
    RunQuestion question{.kind = request.at("kind"),
                         .metric = m_metric,
                         .results = request.value("results", std::int64_t{0}),
                         .length = request.value("length", std::int64_t{0}),
                         .lines = linesOf(request),
                         .hasEnded = request.value("has_ended", true),
                         .isOnlyForFirst = request.value("only_first", false)};
    for (const Json& choice : firstOf(request.at("choices"), RunQuestion::mostChoices)) {
        question.choices.push_back(choiceOf(question.kind, choice));
    }
    require(!question.choices.empty(), "a question needs a choice");
    return question;
}

RunQuestion::Choice Observations::choiceOf(RunQuestion::Kind kind, const Json& given) const {
    if (kind == RunQuestion::Kind::Length) {
        const double every = given.at("every");
        require(every > 0 && std::isfinite(every), "every must be above 0");
        return {.every = roundedUp(every)};
    }
    RunQuestion::Choice choice{.name = given.at("name"), .lines = linesOf(given)};
    require(!choice.name.empty() && choice.name.size() <= longestMetricName, "a choice needs the name of a metric");
    const std::vector<Json> values = given.value("values", Json::array());
    for (const Json& value : std::span(values).last(std::min(values.size(), mostEvidenceValues))) {
        choice.values.push_back(numberFrom(value));
    }
    return choice;
}

Message Observations::wrongArgumentOf(const Json& request) const {
    const std::string kind = request.at("kind");
    const std::string hint = textIn(request, "hint");
    const Json args{{"name", excerptOf(request.at("name"))},
                    {"drawn", excerptOf(request.value("drawn", Json("")))},
                    {"parsed", excerptOf(request.value("parsed", Json("")))},
                    {"hint", hint.empty() ? Message{} : Message{"general.did_you_mean", {{"name", excerptOf(hint)}}}}};
    if (kind == "differs") {
        return {"argument.differs", args};
    }
    if (kind == "unknown") {
        return {"argument.unknown", args};
    }
    require(kind == "no_way", "unknown kind of wrong argument");
    return {"argument.no_way", args};
}

Message Observations::readingsOf(const Json& request) const {
    Json lines = Json::array();
    for (Json line : firstOf(request.at("lines"), mostReadingLines)) {
        line["text"] = excerptOf(line.at("text"));
        lines.push_back(std::move(line));
    }
    return {"test.readings", {{"objective", request.value("objective", Json())}, {"lines", std::move(lines)}}};
}

void Observations::mergeOptions(const Json& options, Recorder& recorder) {
    require(options.is_object(), "the options are a map");
    Secrets secrets = m_secrets;
    secrets.addConfig(options);
    Json merged = m_options;
    const auto merge = [](const auto& self, Json& known, const Json& news) -> void {
        for (const auto& [name, value] : news.items()) {
            if (value.is_object() && known[name].is_object()) {
                self(self, known[name], value);
            } else {
                known[name] = value;
            }
        }
    };
    merge(merge, merged, secrets.maskedOptions(options));
    std::string text = toStrictJson(merged);
    require(text.size() <= largestOptions, "a trial's options are at most 64 KiB");
    if (m_isChief && merged != m_options) {
        m_options = std::move(merged);
        recorder.write(OptionsRecord{std::move(text)});
    }
}

void Observations::mergeAxes(const StepAxes& axes, Recorder& recorder) {
    AxesRecord changed;
    for (const auto& [name, axis] : axes) {
        const auto known = m_axes.find(name);
        const bool hasRoom = name.size() <= longestMetricName && m_axes.size() < mostMetricNames;
        if (known == m_axes.end() ? hasRoom : known->second != axis) {
            changed.axes[name] = m_axes[name] = axis;
        }
    }
    if (m_isChief && !changed.axes.empty()) {
        recorder.write(changed);
    }
}

} // namespace thresher
