#pragma once

#include <QMenu>
#include <QPointer>

class QTextDocument;

namespace thresher::gui {

class DeletionUndo;
class PageStack;

/// Undo, the clipboard and Find, for whatever has the focus. Undo also brings a deleted experiment back.
class EditMenu : public QMenu {
    Q_OBJECT

public:
    EditMenu(PageStack& pages, DeletionUndo& deletions, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* addKeyAction(const QString& text, QKeySequence::StandardKey key);
    void onFocusChanged(QWidget* now);
    void onTextEdited() { m_isDeletionLast = false; }
    void enableActions();
    /// That of the config on screen; null on other pages.
    [[nodiscard]] QTextDocument* configHistory() const;
    [[nodiscard]] bool undoesDeletion() const;
    void undo();
    void redo();
    void pressOnFocus(QKeySequence::StandardKey key);

    PageStack& m_pages;
    DeletionUndo& m_deletions;
    /// The last widget in the window to have had the focus. The menu bar takes that while the keyboard opens a menu.
    QPointer<QWidget> m_focus;
    /// No text has been edited since the last deletion.
    bool m_isDeletionLast = false;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QAction* m_cut = nullptr;
    QAction* m_copy = nullptr;
    QAction* m_paste = nullptr;
    QAction* m_selectAll = nullptr;
};

} // namespace thresher::gui
