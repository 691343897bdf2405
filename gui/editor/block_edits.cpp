#include "gui/editor/block_edits.h"

#include "common/config/keys.h"
#include "common/config/search_methods.h"

#include <QRegularExpression>

#include <cmath>

namespace thresher::gui {
namespace {

YamlPath spacePath() {
    return {"hyperparameters"};
}

struct Starter {
    const char* name;
    const char* yaml;
};

Starter starterFor(const QString& type) {
    static const std::map<QString, Starter> starters{
        {"loguniform", {"learning_rate", "{type: loguniform, minval: 1e-5, maxval: 1e-1}"}},
        {"log", {"learning_rate", "{type: log, base: 10, minval: -5, maxval: -1}"}},
        {"double", {"dropout", "{type: double, minval: 0, maxval: 0.5}"}},
        {"int", {"layers", "{type: int, minval: 1, maxval: 8}"}},
        {"log int", {"width", "{type: int, log: true, minval: 16, maxval: 1024}"}},
        {"steps", {"smoothing", "{type: double, minval: 0, maxval: 0.3, step: 0.1}"}},
        {"categorical", {"optimizer", "{type: categorical, vals: [adam, sgd]}"}}};
    return starters.contains(type) ? starters.at(type) : Starter{"batch_size", "64"};
}

QString starterValueOf(const QString& key) {
    static const std::map<QString, const char*> values{
        {"metric", "loss"},    {"max_trials", "32"},     {"max_length", "{epochs: 27}"},
        {"num_rungs", "3"},    {"slots_per_trial", "2"}, {"max_slots", "4"},
        {"priority", "42"},    {"weight", "1"},          {"agent_label", "\"\""},
        {"max_restarts", "5"}, {"save_trial_best", "1"}, {"experiment_seed", "1"}};
    return values.contains(key) ? values.at(key) : "null";
}

bool isGroup(const YamlNode* node) {
    return node != nullptr && node->isMap() && !node->children.empty() && node->find("type") == nullptr;
}

/// The key in `parent` before which something dropped at `place` goes; empty for the end.
QString siblingAt(const YamlText& config, const YamlPath& parent, const DropPlace& place) {
    const YamlSpan* group = config.span(parent);
    if (group == nullptr || place.entry.size() <= parent.size() || place.entry.first(parent.size()) != parent) {
        return {};
    }
    const YamlSpan* entry = group->child(place.entry[parent.size()]);
    const bool isAfter = place.isAfter || place.entry.size() > parent.size() + 1;
    if (entry == nullptr || (isAfter && entry == &group->children.back())) {
        return {};
    }
    return (isAfter ? entry + 1 : entry)->key;
}

bool isGridSearch(const YamlText& config) {
    return traitsOfMethod(config.value({"searcher", "name"})).coversGrid();
}

YamlText withGridCounts(YamlText config) {
    if (!isGridSearch(config)) {
        return config;
    }
    for (const YamlPath& path : hyperparametersOf(config)) {
        const auto has = [&](const char* key) { return !config.value(path + YamlPath{key}).is_null(); };
        if (config.node(path + YamlPath{"minval"}) != nullptr && !has("count") && !has("step")) {
            config = config.withYaml(path + YamlPath{"count"}, "3");
        }
    }
    return config;
}

YamlText withHyperparameter(const YamlText& config, const QString& type, const DropPlace& place) {
    YamlPath group = spacePath();
    while (place.entry.size() > group.size() + 1 && place.entry.front() == group.front() &&
           isGroup(config.node(place.entry.first(group.size() + 1)))) {
        group = place.entry.first(group.size() + 1);
    }
    const Starter starter = starterFor(type);
    QString name = starter.name;
    for (int number = 2; config.node(group + YamlPath{name}) != nullptr; ++number) {
        name = starter.name + ("_" + QString::number(number));
    }
    const QString before = config.span(group) != nullptr ? siblingAt(config, group, place) : "searcher";
    return withGridCounts(config.withYaml(group + YamlPath{name}, starter.yaml, before));
}

/// A script's option stays out of groups, which would change its name. It replaces the comment that a draft has for it.
YamlText withOption(const YamlText& config, const QString& name, const QString& values, const DropPlace& place) {
    const QRegularExpression comment("^ +# " + QRegularExpression::escape(name) + R"(: \S+\n)",
                                     QRegularExpression::MultilineOption);
    const QString before = config.span(spacePath()) != nullptr ? siblingAt(config, spacePath(), place) : "searcher";
    const YamlText added = withGridCounts(config.withYaml(spacePath() + YamlPath{name}, values, before));
    // In a block of text, such a line is no comment.
    const YamlText tidied(QString(added.text()).remove(comment));
    return tidied.value({}) == added.value({}) ? tidied : added;
}

YamlText withConstants(YamlText config, const YamlPath& group, const Json& values) {
    for (const auto& [name, value] : values.items()) {
        const YamlPath path = group + YamlPath{QString::fromStdString(name)};
        const YamlNode* old = config.node(path);
        if (value.is_object() && !value.empty() && !value.contains("type") && (old == nullptr || isGroup(old))) {
            config = withConstants(config, path, value);
        } else if (config.value(path + YamlPath{"type"}) == "const") {
            config = config.withValue(path + YamlPath{"val"}, value);
        } else {
            config = value.is_object() ? config.withYaml(path, "{type: const, val: " + inlineYaml(value) + "}")
                                       : config.withValue(path, value);
        }
    }
    return config;
}

void collectHyperparameters(const YamlNode& group, const YamlPath& path, std::vector<YamlPath>& leaves) {
    for (const YamlNode& child : group.children) {
        const YamlPath own = path + YamlPath{QString::fromStdString(child.key)};
        if (isGroup(&child)) {
            collectHyperparameters(child, own, leaves);
        } else {
            leaves.push_back(own);
        }
    }
}

/// The ends of a range as `type` writes them, so that a change of type keeps its meaning where it can.
std::optional<std::pair<Json, Json>> endsFor(const Json& old, const QString& type) {
    if (!old.is_object() || !old.value("minval", Json()).is_number() || !old.value("maxval", Json()).is_number()) {
        return std::nullopt;
    }
    const auto convert = [&](double end) -> Json {
        const bool wasLog = old.at("type") == "log" && old.value("base", Json()).is_number();
        end = wasLog ? std::pow(old.at("base").get<double>(), end) : end;
        end = QString::number(type == "log" ? std::log10(end) : end, 'g', 6).toDouble();
        return std::isfinite(end) && std::abs(end) < 1e15 && (type == "int" || end == std::round(end))
                   ? Json(std::llround(end))
                   : Json(end);
    };
    const std::pair ends{convert(old["minval"]), convert(old["maxval"])};
    const bool fitsScale = std::isfinite(ends.first.get<double>()) && (type != "loguniform" || ends.first > 0);
    return fitsScale && ends.first < ends.second ? std::optional(ends) : std::nullopt;
}

bool isOnLogScale(const Json& range) {
    return range.at("type") == "log" || range.at("type") == "loguniform" || range.value("log", Json()) == true;
}

} // namespace

YamlText withBlock(const YamlText& config, const Block& block, const DropPlace& place) {
    const YamlPath parent = block.words.first(block.words.size() - 1);
    switch (block.kind) {
    case Block::Kind::Hyperparameter:
        return withHyperparameter(config, block.words.front(), place);
    case Block::Kind::Option:
        return withOption(config, block.words.front(), block.words.back(), place);
    case Block::Kind::Searcher:
        return withSearcher(config, block.words.front());
    case Block::Kind::Move:
        return config.moved(block.words, siblingAt(config, parent, place));
    case Block::Kind::Checkpoint:
        return config.without({"searcher", "source_trial_id"})
            .withValue({"searcher", "source_checkpoint_uuid"}, block.words.front().toStdString());
    default:
        return config.value(block.words).is_null()
                   ? config.withYaml(block.words, starterValueOf(block.words.back()),
                                     siblingAt(config, config.span(parent) != nullptr ? parent : YamlPath(), place))
                   : config;
    }
}

YamlText withHyperparameterValues(const YamlText& config, const Json& values) {
    return withConstants(config, spacePath(), values);
}

YamlText withSearcher(YamlText config, const QString& name) {
    const MethodTraits method = traitsOfMethod(name.toStdString());
    if (isGridSearch(config) && !method.coversGrid()) {
        for (const YamlPath& path : hyperparametersOf(config)) {
            config = config.without(path + YamlPath{"count"});
        }
    }
    config = config.withValue({"searcher", "name"}, name.toStdString());
    for (const Key& key : experimentKeys().child("searcher")->children) {
        const YamlPath path{"searcher", QString::fromStdString(key.name)};
        const bool needsLength =
            key.name == "max_length" && method.judgesAtRungs && config.value({"searcher", "time_metric"}).is_null();
        if (!key.appliesTo(name.toStdString()) || (key.name == "sampler" && method.coversGrid())) {
            config = config.without(path);
        } else if ((key.required || needsLength) && config.value(path).is_null()) {
            config = config.withYaml(path, starterValueOf(path.back()));
        }
    }
    return withGridCounts(config);
}

YamlText withHyperparameterType(YamlText config, const YamlPath& path, const QString& type) {
    const Json old = config.value(path);
    Json wanted = type == "const" ? Json{{"val", 1}} : YamlText(starterFor(type).yaml).value({});
    if (const auto ends = endsFor(old, type); ends && type != "const" && type != "categorical") {
        std::tie(wanted["minval"], wanted["maxval"]) = *ends;
        if (type == "int" && isOnLogScale(old) && ends->first > 0) {
            wanted["log"] = true;
        }
    } else if (type == "categorical" && (!old.is_object() || old.contains("val"))) {
        wanted["vals"] = Json::array({old.is_object() ? old["val"] : old});
    } else if (type == "const" && old.is_object() && old.value("vals", Json()).is_array() && !old["vals"].empty()) {
        wanted["val"] = old["vals"].front();
    } else if (type == "const" && endsFor(old, "double")) {
        wanted["val"] = endsFor(old, "double")->first;
    }
    wanted["type"] = type.toStdString();
    if (old.is_array()) {
        config = config.withYaml(path, "{}");
    }
    for (const Key& key : hyperparameterKeys().children) {
        const YamlPath own = path + YamlPath{QString::fromStdString(key.name)};
        if (wanted.contains(key.name)) {
            config = config.withValue(own, wanted[key.name]);
        } else if (!key.appliesTo(type.toStdString()) || key.name == "step" || key.name == "log") {
            config = config.without(own);
        }
    }
    return withGridCounts(config);
}

YamlText withRealEnds(YamlText config, const YamlPath& path) {
    const Json base = config.value(path + YamlPath{"base"});
    for (const char* end : {"minval", "maxval"}) {
        if (const Json exponent = config.value(path + YamlPath{end}); exponent.is_number()) {
            const double value = std::pow(base.is_number() ? base.get<double>() : 10, exponent.get<double>());
            config = config.withYaml(path + YamlPath{end}, QString::number(value, 'g', 6));
        }
    }
    return withEndsTakenAsReal(config, path);
}

YamlText withEndsTakenAsReal(const YamlText& config, const YamlPath& path) {
    return config.withValue(path + YamlPath{"type"}, "loguniform").without(path + YamlPath{"base"});
}

std::vector<YamlPath> hyperparametersOf(const YamlText& config) {
    std::vector<YamlPath> leaves;
    if (const YamlNode* space = config.node(spacePath()); space != nullptr && space->isMap()) {
        collectHyperparameters(*space, spacePath(), leaves);
    }
    return leaves;
}

} // namespace thresher::gui
