#pragma once

#include "gui/session/session.h"

#include <QDialog>

class QFormLayout;
class QPushButton;

namespace thresher::gui {

class NoticeBar;

/// A form that stays open, with the reason, when the master refuses it.
class RequestDialog : public QDialog {
    Q_OBJECT

protected:
    RequestDialog(QWidget* parent, const QString& title, const QString& explanation, const QString& consent);

    virtual void send() = 0;
    void addRow(const QString& name, QWidget* field);
    /// Disables the button until the reply, and gives the handler for a refusal. Call it before each request.
    Session::OnError awaitReply();
    void showProblem(const QString& text);
    /// A refusal as the form would put it.
    [[nodiscard]] virtual QString explain(const Message& refusal) const;

private:
    QFormLayout* m_form;
    NoticeBar* m_problem;
    QPushButton* m_consent;
};

} // namespace thresher::gui
