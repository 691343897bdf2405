#pragma once

#include "gui/models/app_context.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace thresher::gui {

class AnnotationForm;

/// An experiment's name, labels, notes and project, how it ranks, its share of the slots, and the config that it was
/// given.
class ExperimentDetails : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentDetails(AppContext& app);

    void setExperiment(const api::ExperimentView& experiment);
    void setConfig(const api::Config& config);

private:
    void saveProject();

    AppContext& m_app;
    ExperimentId m_experiment{};
    AnnotationForm* m_annotation;
    QLineEdit* m_project;
    std::string m_savedProject;
    /// By the key that each sets.
    std::map<std::string, QLineEdit*> m_share;
    QComboBox* m_direction;
    QComboBox* m_scoring;
    QPlainTextEdit* m_config;
    QLabel* m_source;
};

} // namespace thresher::gui
