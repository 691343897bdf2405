#pragma once

#include <QDialog>
#include <QDir>

class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace thresher::gui {

/// Where an installed bundle has the manual and the licences. It need not exist.
QDir documentsFolder();

/// The manual's Markdown pages beside a list of them, which a search narrows. It needs no network.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    ManualWindow(const QDir& folder, QWidget* parent);

private:
    void listPages();
    void follow(const QUrl& link);
    void onPageShown(const QUrl& page);
    void search();

    QDir m_folder;
    QLineEdit* m_search;
    QListWidget* m_pages;
    QTextBrowser* m_text;
};

} // namespace thresher::gui
