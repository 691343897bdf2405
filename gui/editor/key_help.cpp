#include "gui/editor/key_help.h"

#include "gui/look/display.h"

#include <QCoreApplication>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>
#include <ranges>

namespace thresher::gui {

TypingPlace TypingPlace::after(const QString& text) {
    static const QRegularExpression blockKey(R"(^( *)([^\s#:{}\[\],][^#:{}\[\],]*):(\s|$))");
    static const QRegularExpression token(R"("[^"]*"|'[^']*'|[{},]|:(?=\s|$)|[^\s{},:]+)");
    static const QRegularExpression lastWord(R"([\w-]*$)");
    QStringList lines = text.split('\n');
    const QString line = lines.takeLast();
    TypingPlace place{.word = lastWord.match(line).captured()};
    qsizetype indent = std::ranges::find_if(line, [](QChar letter) { return letter != ' '; }) - line.begin();
    for (const QString& above : std::views::reverse(lines)) {
        if (const auto match = blockKey.match(above); match.hasMatch() && match.capturedLength(1) < indent) {
            indent = match.capturedLength(1);
            place.path.prepend(match.captured(2).trimmed());
        }
    }
    QString previous;
    for (const QRegularExpressionMatch& match : token.globalMatch(line.chopped(place.word.size()))) {
        const QString word = match.captured();
        if (word.startsWith('#')) {
            return {{"#"}, true};
        }
        if (word == ":" && !place.isValue) {
            place.path << previous;
            place.isValue = true;
        } else if (word == "{") {
            place.isValue = false;
        } else if ((word == "," || word == "}") && line.contains('{')) {
            place.path.resize(std::max<qsizetype>(0, place.path.size() - (place.isValue ? 1 : 0)));
            place.isValue = word == "}";
        }
        previous = word;
    }
    return place;
}

const Key* keyAt(const YamlPath& path) {
    if (path.size() > 1 && path.front() == "hyperparameters") {
        return path.size() > 2 ? hyperparameterKeys().child(path.back().toStdString()) : nullptr;
    }
    const Key* key = &experimentKeys();
    for (const QString& name : path) {
        key = key != nullptr ? key->child(name.toStdString()) : nullptr;
    }
    return key;
}

QString helpFor(const YamlPath& path) {
    const Key* key = keyAt(path);
    if (key != nullptr && !key->acts) {
        return textOf(Message{"config.no_effect", {{"key", key->name}}});
    }
    if (key == nullptr || key->help.empty()) {
        return {};
    }
    const QString help = textOf(translate(key->help.c_str())).remove('`');
    return key->fallback.is_null() || key->fallback.empty()
               ? help
               : help + "\n" + QCoreApplication::translate("KeyHelp", "Default: %1").arg(inlineYaml(key->fallback));
}

QStringList completionsAt(const TypingPlace& place, const YamlText& config) {
    const bool isInHyperparameter = !place.isValue && place.path.size() > 1 && place.path.front() == "hyperparameters";
    const Key* key = isInHyperparameter ? &hyperparameterKeys() : keyAt(place.path);
    QStringList words;
    if (key == nullptr) {
        return words;
    }
    if (place.isValue) {
        std::ranges::transform(key->choices, std::back_inserter(words), QString::fromStdString);
        return key->type == Key::Type::Boolean ? QStringList{"true", "false"} : words;
    }
    for (const std::string& unit : key->type == Key::Type::Length ? lengthUnits() : std::vector<std::string>()) {
        words << textOf(unit) + ": ";
    }
    const Json selected = config.value(place.path + YamlPath{textOf(key->selector)});
    for (const Key& child : key->children) {
        const bool applies = !selected.is_string() || child.appliesTo(selected);
        if (child.acts && applies && config.node(place.path + YamlPath{textOf(child.name)}) == nullptr) {
            words << textOf(child.name) + ": ";
        }
    }
    return words;
}

QString realRangeOf(const Json& hyperparameter) {
    const auto hasNumber = [&](const char* name) { return hyperparameter.value(name, Json()).is_number(); };
    if (!hyperparameter.is_object() || hyperparameter.value("type", Json()) != "log" || !hasNumber("base") ||
        !hasNumber("minval") || !hasNumber("maxval")) {
        return {};
    }
    return QCoreApplication::translate("KeyHelp", "%1 to %2")
        .arg(realValueText(hyperparameter["base"], hyperparameter["minval"]),
             realValueText(hyperparameter["base"], hyperparameter["maxval"]));
}

QString realValueText(double base, double exponent) {
    const double value = std::pow(base, exponent);
    if (!std::isfinite(value) || (value >= 1 && value < 1e6)) {
        return QString::number(value, 'g', 6).replace('.', QLocale().decimalPoint());
    }
    const QStringList parts = QString::number(value, 'e', 3).split('e');
    return QLocale().toString(parts.front().toDouble()) + "e" + QString::number(parts.back().toInt());
}

} // namespace thresher::gui
