#pragma once

#include "gui/models/leaderboard.h"
#include "gui/window/desk.h"

#include <QDialog>

class QCheckBox;
class QFormLayout;
class QLineEdit;

namespace thresher::gui {

class NoticeBar;

/// A form that stays open, with the reason, when the master refuses it.
class RequestDialog : public QDialog {
    Q_OBJECT

protected:
    RequestDialog(QWidget* parent, const QString& title, const QString& explanation, const QString& consent);

    virtual void send() = 0;
    void addRow(const QString& name, QWidget* field);
    /// Call before each request. It gives what to do with a refusal.
    Session::OnError awaitReply();

private:
    QFormLayout* m_form;
    NoticeBar* m_problem;
    QPushButton* m_consent;
};

/// Changes the ranges, size and limits of a search. The ranges start as the brushes have them.
class SteerDialog : public RequestDialog {
    Q_OBJECT

public:
    SteerDialog(Desk& desk, const Leaderboard& board, const api::Config& config, QWidget* parent);

private:
    void send() override;
    void addRange(const Hyperparameter& leaf, const Leaderboard::Brush* brush);
    void addCategories(const Hyperparameter& leaf, const Leaderboard::Brush* brush);
    void addSearcherKeys(const Json& searcher);
    /// `written` turns the number that is typed into the config's.
    QLineEdit* addNumber(const QString& name, const std::string& key, std::optional<double> now,
                         const std::function<double(double)>& written = {});

    Desk& m_desk;
    api::ExperimentView m_experiment;
    api::Config m_config;
    /// Each gives its `key=value`, or nothing if it is unchanged.
    std::vector<std::function<std::string()>> m_changes;
    QCheckBox* m_retries;
    QCheckBox* m_takesCode;
};

class AddTrialDialog : public RequestDialog {
    Q_OBJECT

public:
    /// It starts with the values of the selected trial.
    AddTrialDialog(Desk& desk, Leaderboard& board, QWidget* parent);

private:
    void send() override;
    void addChoice(const Hyperparameter& leaf, const Json* value);
    void addField(const Hyperparameter& leaf, const Json* value);

    Desk& m_desk;
    ExperimentId m_experiment;
    std::map<std::string, std::function<std::optional<Json>()>> m_values;
};

class RecheckDialog : public RequestDialog {
    Q_OBJECT

public:
    RecheckDialog(Desk& desk, ExperimentId experiment, QWidget* parent);

private:
    void send() override;

    Desk& m_desk;
    api::Recheck m_request;
};

} // namespace thresher::gui
