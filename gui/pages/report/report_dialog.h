#pragma once

#include "gui/models/view_state.h"
#include "gui/pages/report/report.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace thresher::gui {

class NoticeBar;

/// Asks for a report's title, notes and file, and writes it.
class ReportDialog : public QDialog {
    Q_OBJECT

public:
    /// `gather` gives the content as it stands, each time that it is written.
    ReportDialog(Session& session, const QString& explanation, std::function<Report()> gather, QWidget* parent);
    ~ReportDialog() override;

    /// Opens it with what was last typed for that view, which has been loaded, and keeps what is typed there.
    void openOn(ViewState& view, const QString& title);

private:
    void browse();
    void save(bool overwrites);

    Session& m_session;
    std::function<Report()> m_gather;
    std::shared_ptr<SharedProgress> m_progress = std::make_shared<SharedProgress>();
    QLineEdit* m_title;
    QPlainTextEdit* m_notes;
    QCheckBox* m_hasMedia;
    QCheckBox* m_hasConfig;
    QLineEdit* m_path;
    NoticeBar* m_notice;
    QPushButton* m_save;
};

} // namespace thresher::gui
