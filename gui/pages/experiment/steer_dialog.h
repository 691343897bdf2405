#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"
#include "gui/pages/shared/request_dialog.h"

class QCheckBox;
class QLineEdit;

namespace thresher::gui {

/// Changes the ranges, size, direction and limits of a search. The ranges start as the brushes have them.
class SteerDialog : public RequestDialog {
    Q_OBJECT

public:
    SteerDialog(AppContext& app, const Leaderboard& board, const api::Config& config, QWidget* parent);

private:
    void send() override;
    [[nodiscard]] QString explain(const Message& refusal) const override;
    /// With the fields' names in place of the config's keys.
    [[nodiscard]] Json inFieldNames(Json part) const;
    /// For a search that has drawn all of its trials, and could try nothing in a new range.
    void proposeMoreTrials();
    void addDirection();
    void addRange(const Hyperparameter& leaf, const Leaderboard::Brush* brush);
    void addCategories(const Hyperparameter& leaf, const Leaderboard::Brush* brush);
    void addSearcherKeys(const Json& searcher);
    /// `written` turns the number that is typed into the config's.
    QLineEdit* addNumber(const QString& name, const std::string& key, std::optional<double> now,
                         const std::function<double(double)>& written = {});

    AppContext& m_app;
    api::ExperimentView m_experiment;
    api::Config m_config;
    /// Each gives its `key=value`, or nothing if it is unchanged.
    std::vector<std::function<std::string()>> m_changes;
    /// Each says what is wrong with its fields, or nothing.
    std::vector<std::function<QString()>> m_checks;
    /// By the key that each sets.
    std::map<std::string, QLineEdit*> m_fields;
    QCheckBox* m_retries;
    QCheckBox* m_takesCode;
};

} // namespace thresher::gui
