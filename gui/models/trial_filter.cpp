#include "gui/models/trial_filter.h"

#include "gui/look/display.h"

#include <QRegularExpression>

namespace thresher::gui {

TrialFilter::TrialFilter(const QString& text, const TrialModel& trials) {
    static const QRegularExpression terms(R"(("[^"]+"|[^\s<>=!]+)(?:\s*(<=|>=|!=|==?|<|>)\s*("[^"]*"|\S*))?)");
    QStringList titles;
    std::vector<std::string> names;
    for (int column = 0; column < trials.columnCount(); ++column) {
        titles << trials.titleOf(column);
        names.push_back(titles.back().toStdString());
    }
    for (const QRegularExpressionMatch& match : terms.globalMatch(text)) {
        const QString name = match.captured(1).remove('"');
        const QString value = match.captured(3).remove('"');
        // The user's own names go before ours, which a hyperparameter called `steps` would share.
        const auto exact = titles.lastIndexOf(name);
        const auto column = static_cast<int>(exact >= 0 ? exact : titles.indexOf(name, 0, Qt::CaseInsensitive));
        if (!match.hasCaptured(2)) {
            m_terms.push_back({.text = name});
        } else if (column < 0) {
            m_problem = tr("There is no column “%1”.").arg(name) + " " + textOf(suggestion(name.toStdString(), names));
        } else if (!value.isEmpty()) {
            m_terms.push_back({column, match.captured(2), value, numberIn(value)});
        }
    }
}

bool TrialFilter::accepts(const TrialModel& trials, const TrialModel::Row& row) const {
    return std::ranges::all_of(m_terms, [&](const Term& term) {
        if (term.column >= 0) {
            return term.holdsFor(trials.value(row, term.column));
        }
        const auto hasWord = [&](const Json& value) {
            return value.is_string() && textOf(value.get<std::string>()).contains(term.text, Qt::CaseInsensitive);
        };
        return idText(row.trial.id) == term.text || std::ranges::any_of(row.values, hasWord) ||
               textOf(row.trial.state).contains(term.text, Qt::CaseInsensitive);
    });
}

bool TrialFilter::Term::holdsFor(const Json& value) const {
    std::partial_ordering order = std::partial_ordering::unordered;
    if (value.is_number() && number) {
        // A value that looks like the one typed equals it, although it has more digits.
        const bool looksEqual =
            !relation.contains('<') && !relation.contains('>') && numberIn(valueText(value)) == number;
        order = looksEqual ? std::partial_ordering::equivalent : value.get<double>() <=> *number;
    } else if (valueText(value).compare(text, Qt::CaseInsensitive) == 0) {
        order = std::partial_ordering::equivalent;
    }
    if (relation == "!=") {
        return !std::is_eq(order);
    }
    return (relation.contains('<') && std::is_lt(order)) || (relation.contains('>') && std::is_gt(order)) ||
           (relation.contains('=') && std::is_eq(order));
}

} // namespace thresher::gui
