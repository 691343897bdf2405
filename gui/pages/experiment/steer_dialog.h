#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"
#include "gui/pages/shared/request_dialog.h"

class QCheckBox;
class QLineEdit;

namespace thresher::gui {

/// Changes the ranges, size and limits of a search. The ranges start as the brushes have them.
class SteerDialog : public RequestDialog {
    Q_OBJECT

public:
    SteerDialog(AppContext& app, const Leaderboard& board, const api::Config& config, QWidget* parent);

private:
    void send() override;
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
    QCheckBox* m_retries;
    QCheckBox* m_takesCode;
};

} // namespace thresher::gui
