#pragma once

#include "gui/models/trial_model.h"

#include <QCoreApplication>

namespace thresher::gui {

/// Which trials a text such as `lr<0.01 model=cnn completed` asks for. All of its terms must hold.
class TrialFilter {
    Q_DECLARE_TR_FUNCTIONS(TrialFilter)

public:
    TrialFilter() = default;
    TrialFilter(const QString& text, const TrialModel& trials);

    [[nodiscard]] bool accepts(const TrialModel& trials, const TrialModel::Row& row) const;
    [[nodiscard]] bool isEmpty() const { return m_terms.empty(); }
    /// Why a term is being left out.
    [[nodiscard]] const QString& problem() const { return m_problem; }

private:
    struct Term {
        /// -1 for a word to look for in every column.
        int column = -1;
        QString relation;
        QString text;
        std::optional<double> number;

        [[nodiscard]] bool holdsFor(const Json& value) const;
    };

    std::vector<Term> m_terms;
    QString m_problem;
};

} // namespace thresher::gui
