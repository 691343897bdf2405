#pragma once

#include "gui/look/column_text.h"

#include <QCoreApplication>

namespace thresher::gui {

/// One condition of a filter, such as `lr<0.01`.
struct FilterTerm {
    enum class Relation : std::uint8_t { Equal, Contains, Less, AtMost, Greater, AtLeast };

    /// The term holds if it does for any of these. Only a bare word has more than one.
    std::vector<api::TrialColumn> columns;
    Relation relation = Relation::Equal;
    bool isNegated = false;
    /// The values that were typed, in lower case.
    std::set<QString> texts;
    /// Those that are numbers, each with half a unit of its last digit: 7.61e-4 equals what a table shows so.
    std::map<double, double> numbers;

    [[nodiscard]] bool holdsFor(const Json& value) const { return matches(value) != isNegated; }
    bool operator==(const FilterTerm&) const = default;

private:
    [[nodiscard]] bool matches(const Json& value) const;
    [[nodiscard]] bool matchesNumber(double value, bool isExact) const;
};

/// Which trials a text such as `val/acc>0.7 model=cnn,vit !failed` asks for. All of its terms must hold.
class TrialFilter {
    Q_DECLARE_TR_FUNCTIONS(TrialFilter)

public:
    TrialFilter() = default;
    TrialFilter(const QString& text, const ColumnTitles& titles);

    [[nodiscard]] const std::vector<FilterTerm>& terms() const { return m_terms; }
    [[nodiscard]] bool isEmpty() const { return m_terms.empty(); }
    /// Why a term is being left out.
    [[nodiscard]] const QString& problem() const { return m_problem; }
    /// `valueOf` gives a trial's cell in a column.
    [[nodiscard]] bool accepts(const auto& valueOf) const {
        return std::ranges::all_of(m_terms, [&](const FilterTerm& term) {
            return std::ranges::any_of(term.columns, [&](const auto& one) { return term.holdsFor(valueOf(one)); });
        });
    }

    /// The words that are a term by themselves, in English.
    static QStringList words();

private:
    void addWord(const QString& word, bool isNegated, const ColumnTitles& titles);
    void addComparison(FilterTerm term, const QString& name, const QString& value);

    std::vector<FilterTerm> m_terms;
    QString m_problem;
};

} // namespace thresher::gui
