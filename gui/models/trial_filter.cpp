#include "gui/models/trial_filter.h"

#include "gui/look/display.h"

#include <QDateTime>
#include <QRegularExpression>

namespace thresher::gui {
namespace {

using Relation = FilterTerm::Relation;

std::vector<std::string> stateNames() {
    const auto names = enumNames(TrialState{});
    std::vector<std::string> all(names.begin(), names.end());
    all.emplace_back(waitingState);
    return all;
}

/// The cells that a typed word stands for, in a column whose few values are translated; none for an unknown word.
std::set<QString> spellingsOf(const api::TrialColumn& column, const QString& word) {
    const auto isTyped = [&](const Json& value, const QString& english) {
        return QStringList{textOf(displayText(value)), english, cellText(column, value)}.contains(word,
                                                                                                  Qt::CaseInsensitive);
    };
    if (column.kind == ColumnKind::State) {
        for (const std::string& name : stateNames()) {
            if (isTyped(name, textOf(name))) {
                // Counts of paused trials include those that wait.
                return {textOf(name), name == nameOf(TrialState::Paused) ? waitingState : textOf(name)};
            }
        }
        return {};
    }
    if (column.kind == ColumnKind::Starred || column.kind == ColumnKind::Hidden) {
        if (isTyped(true, "yes") || isTyped(false, "no")) {
            return {isTyped(true, "yes") ? "true" : "false"};
        }
        return {};
    }
    return {column.kind == ColumnKind::Server && isTyped(localAgentName, localAgentName) ? QString(localAgentName)
                                                                                         : word.toLower()};
}

/// A duration may have a unit, and a start is a date.
std::optional<double> quantityIn(const api::TrialColumn& column, const QString& text) {
    if (const auto time = QDateTime::fromString(text, Qt::ISODate);
        column.kind == ColumnKind::Started && time.isValid()) {
        return static_cast<double>(time.toMSecsSinceEpoch());
    }
    for (const auto& [unit, seconds] : {std::pair{QString("s"), 1}, {"min", 60}, {"h", 3600}, {"d", 86'400}}) {
        if (column.kind == ColumnKind::Duration && text.endsWith(unit)) {
            const auto number = numberIn(text.chopped(unit.size()));
            return number ? std::optional(*number * seconds) : std::nullopt;
        }
    }
    return numberIn(text);
}

/// Of at least three significant digits, so that 0.1 does not stand for 0.14.
double halfUnitOf(const QString& typed, double number) {
    static const QRegularExpression noDigits(R"([eE].*|^[^1-9]*|\D)");
    const auto digits = std::max<qsizetype>(3, QString(typed).remove(noDigits).size());
    return number == 0 ? 0
                       : 0.5 * std::pow(10, std::floor(std::log10(std::abs(number))) + 1 - static_cast<double>(digits));
}

/// Where a comma is the decimal point, `0,5` is one number, and `3,7` may be one or two.
QStringList alternativesIn(const api::TrialColumn& column, const QString& value) {
    static const QRegularExpression fraction(R"(^-?0,|,0\d|[eE])");
    if (column.kind != ColumnKind::Id && numberIn(value) && value.contains(fraction)) {
        return {value};
    }
    const QStringList parts = value.split(',', Qt::SkipEmptyParts);
    return column.kind <= ColumnKind::State && column.kind != ColumnKind::Name ? parts : parts + QStringList{value};
}

QString suggestionFor(const QString& name, const ColumnTitles& titles) {
    std::vector<std::string> names;
    for (const api::TrialColumn& column : titles.names.all()) {
        // Statistics are most of the columns, and their names have a dot.
        if (!column.isOfMetric() || column.kind == ColumnKind::Metric || name.startsWith(textOf(column.name))) {
            names.push_back(titles.names.nameOf(column));
        }
    }
    return textOf(suggestion(name.toStdString(), names));
}

} // namespace

bool FilterTerm::matches(const Json& value) const {
    if (value.is_number() && std::isfinite(value.get<double>())) {
        return matchesNumber(value.get<double>(), value.is_number_integer());
    }
    if (relation > Relation::Contains) {
        return value.is_number() && matchesNumber(value.get<double>(), true);
    }
    if (value.is_array() && std::ranges::any_of(value, [&](const Json& member) { return matches(member); })) {
        return true;
    }
    const QString text = textOf(displayText(value)).toLower();
    if (relation == Relation::Equal) {
        return texts.contains(text);
    }
    return value.is_string() && std::ranges::any_of(texts, [&](const QString& part) { return text.contains(part); });
}

bool FilterTerm::matchesNumber(double value, bool isExact) const {
    if (numbers.empty()) {
        return false;
    }
    const double limit = numbers.begin()->first;
    switch (relation) {
    case Relation::Less:
        return value < limit;
    case Relation::AtMost:
        return value <= limit;
    case Relation::Greater:
        return value > limit;
    case Relation::AtLeast:
        return value >= limit;
    default:
        break;
    }
    const auto isNear = [&](auto typed) { return std::abs(value - typed->first) <= (isExact ? 0 : typed->second); };
    const auto above = numbers.lower_bound(value);
    return (above != numbers.end() && isNear(above)) || (above != numbers.begin() && isNear(std::prev(above)));
}

TrialFilter::TrialFilter(const QString& text, const ColumnTitles& titles) {
    static const QRegularExpression terms(
        R"((!?)("[^"]+"|[^\s<>=!~]+)(?:\s*(<=|>=|!=|!~|==?|<|>|~)\s*("[^"]*"|\S*))?)");
    static const QHash<QString, Relation> relations{{"<", Relation::Less},     {"<=", Relation::AtMost},
                                                    {">", Relation::Greater},  {">=", Relation::AtLeast},
                                                    {"~", Relation::Contains}, {"!~", Relation::Contains}};
    for (const QRegularExpressionMatch& match : terms.globalMatch(text)) {
        const bool isNegated = match.capturedLength(1) > 0;
        const QString name = match.captured(2).remove('"');
        const QString sign = match.captured(3);
        if (const QString word = match.captured().toLower(); word == "or" || word == "||") {
            m_problem = tr("All terms must hold, so there is no “or”. For several values, write model=cnn,vit.");
        } else if (word == "and" || word == "&&") {
            continue;
        } else if (sign.isEmpty()) {
            addWord(name, isNegated, titles);
        } else if (const auto column = titles.find(name); !column) {
            m_problem = (tr("There is no column “%1”.").arg(name) + " " + suggestionFor(name, titles)).trimmed();
        } else if (const QString value = match.captured(4).remove('"'); !value.isEmpty()) {
            addComparison({{*column}, relations.value(sign, Relation::Equal), isNegated != sign.startsWith('!')}, name,
                          value);
        }
    }
}

QStringList TrialFilter::words() {
    QStringList all{"starred", "hidden"};
    std::ranges::for_each(stateNames(), [&](const std::string& name) { all << textOf(name); });
    return all;
}

void TrialFilter::addWord(const QString& word, bool isNegated, const ColumnTitles& titles) {
    const auto column = titles.find(word);
    if (column && (column->kind == ColumnKind::Starred || column->kind == ColumnKind::Hidden)) {
        m_terms.push_back({{*column}, Relation::Equal, isNegated, {"true"}});
        return;
    }
    // A metric's name is the start of a comparison that is still being typed.
    if (column && (column->isOfMetric() || column->kind == ColumnKind::Result)) {
        return;
    }
    if (auto states = spellingsOf({ColumnKind::State}, word); !states.empty()) {
        m_terms.push_back({{api::TrialColumn{ColumnKind::State}}, Relation::Equal, isNegated, std::move(states)});
        return;
    }
    FilterTerm term{{{ColumnKind::Name}, {ColumnKind::Tags}}, Relation::Contains, isNegated, {word.toLower()}};
    if (const auto number = numberIn(word)) {
        term.columns.push_back({ColumnKind::Id});
        term.numbers[*number] = 0;
    } else {
        std::ranges::copy_if(titles.names.all(), std::back_inserter(term.columns),
                             [](const api::TrialColumn& one) { return one.kind == ColumnKind::Hyperparameter; });
    }
    if (!isNegated) {
        m_terms.push_back(std::move(term));
        return;
    }
    // It must be in none of the columns.
    for (const api::TrialColumn& one : term.columns) {
        m_terms.push_back({{one}, term.relation, true, term.texts, term.numbers});
    }
}

void TrialFilter::addComparison(FilterTerm term, const QString& name, const QString& value) {
    const api::TrialColumn column = term.columns.front();
    const bool isOrder = term.relation > Relation::Contains;
    for (const QString& typed : isOrder ? QStringList{value} : alternativesIn(column, value)) {
        std::set<QString> spellings = spellingsOf(column, typed);
        const auto number = quantityIn(column, typed);
        if (isOrder && !number) {
            m_problem = tr("“%1” is no number to compare %2 with.").arg(typed, name);
            return;
        }
        if (spellings.empty()) {
            m_problem = tr("%1 is never “%2”.").arg(name, typed);
            return;
        }
        term.texts.merge(spellings);
        if (number) {
            term.numbers[*number] = halfUnitOf(typed, *number);
        }
    }
    m_terms.push_back(std::move(term));
}

} // namespace thresher::gui
