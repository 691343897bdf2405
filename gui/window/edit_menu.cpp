#include "gui/window/edit_menu.h"

#include "gui/editor/editor_page.h"
#include "gui/window/deletion_undo.h"
#include "gui/window/page_stack.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPlainTextEdit>

namespace thresher::gui {
namespace {

struct Abilities {
    bool undoes = false;
    bool redoes = false;
    bool isEditable = false;
    bool hasSelection = false;
    bool selectsAll = false;
};

Abilities abilitiesOf(const QWidget* widget) {
    if (const auto* field = qobject_cast<const QLineEdit*>(widget)) {
        return {field->isUndoAvailable(), field->isRedoAvailable(), !field->isReadOnly(), field->hasSelectedText(),
                true};
    }
    if (const auto* text = qobject_cast<const QPlainTextEdit*>(widget)) {
        const bool isEditable = !text->isReadOnly();
        return {isEditable && text->document()->isUndoAvailable(), isEditable && text->document()->isRedoAvailable(),
                isEditable, text->textCursor().hasSelection(), true};
    }
    if (const auto* table = qobject_cast<const QAbstractItemView*>(widget);
        table != nullptr && table->model() != nullptr) {
        return {.hasSelection = table->selectionModel()->hasSelection(),
                .selectsAll = table->selectionMode() > QAbstractItemView::SingleSelection};
    }
    const auto* label = qobject_cast<const QLabel*>(widget);
    return {.hasSelection = label != nullptr && label->hasSelectedText()};
}

} // namespace

EditMenu::EditMenu(PageStack& pages, DeletionUndo& deletions, QWidget* parent)
    : QMenu(tr("&Edit"), parent), m_pages(pages), m_deletions(deletions) {
    m_undo = addAction(tr("Undo"), this, &EditMenu::undo);
    m_undo->setShortcuts(QKeySequence::Undo);
    m_redo = addAction(tr("Redo"), this, &EditMenu::redo);
    m_redo->setShortcuts(QKeySequence::Redo);
    addSeparator();
    m_cut = addKeyAction(tr("Cut"), QKeySequence::Cut);
    m_copy = addKeyAction(tr("Copy"), QKeySequence::Copy);
    m_paste = addKeyAction(tr("Paste"), QKeySequence::Paste);
    m_selectAll = addKeyAction(tr("Select all"), QKeySequence::SelectAll);
    addSeparator();
    addAction(tr("Find"), QKeySequence::Find, &pages, &PageStack::focusSearchField);

    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) { onFocusChanged(now); });
    connect(&deletions, &DeletionUndo::deleted, this, [this] { m_isDeletionLast = true; });
    connect(&deletions, &DeletionUndo::undone, this, &EditMenu::onTextEdited);
    connect(&pages, &PageStack::placeShown, this, [this] {
        if (const QTextDocument* history = configHistory()) {
            connect(history, &QTextDocument::undoCommandAdded, this, &EditMenu::onTextEdited, Qt::UniqueConnection);
        }
    });
    connect(this, &QMenu::aboutToShow, this, &EditMenu::enableActions);
    // While the menu is closed nothing keeps their state fresh, and their keys must work.
    connect(this, &QMenu::aboutToHide, this, [this] {
        std::ranges::for_each(actions(), [](QAction* action) { action->setEnabled(true); });
        m_undo->setText(tr("Undo"));
    });
}

/// A text field claims Ctrl+Z even when it has nothing to undo, and a deletion often leaves the focus in one.
bool EditMenu::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_focus) {
        return QMenu::eventFilter(watched, event);
    }
    if (event->type() == QEvent::ShortcutOverride) {
        return static_cast<QKeyEvent*>(event)->matches(QKeySequence::Undo) && undoesDeletion();
    }
    if (event->type() == QEvent::KeyPress && !static_cast<QKeyEvent*>(event)->text().isEmpty() &&
        abilitiesOf(m_focus).isEditable) {
        onTextEdited();
    }
    return false;
}

QAction* EditMenu::addKeyAction(const QString& text, QKeySequence::StandardKey key) {
    QAction* action = addAction(text, QKeySequence(key), this, [this, key] { pressOnFocus(key); });
    // The key is only shown here. Each widget answers it itself, and a second shortcut would make it ambiguous.
    action->setShortcutContext(Qt::WidgetShortcut);
    return action;
}

void EditMenu::onFocusChanged(QWidget* now) {
    if (now == nullptr || now->window() != m_pages.window() || qobject_cast<QMenuBar*>(now) != nullptr) {
        return;
    }
    if (m_focus) {
        m_focus->removeEventFilter(this);
    }
    m_focus = now;
    now->installEventFilter(this);
}

void EditMenu::enableActions() {
    const Abilities own = abilitiesOf(m_focus && m_focus->isVisible() ? m_focus.get() : nullptr);
    const QTextDocument* history = configHistory();
    m_undo->setText(undoesDeletion() ? tr("Undo the deletion") : tr("Undo"));
    m_undo->setEnabled(undoesDeletion() || (history != nullptr ? history->isUndoAvailable() : own.undoes));
    m_redo->setEnabled(history != nullptr ? history->isRedoAvailable() : own.redoes);
    m_cut->setEnabled(own.isEditable && own.hasSelection);
    m_copy->setEnabled(own.hasSelection);
    m_paste->setEnabled(own.isEditable && !QApplication::clipboard()->text().isEmpty());
    m_selectAll->setEnabled(own.selectsAll);
}

QTextDocument* EditMenu::configHistory() const {
    const auto* editor = qobject_cast<EditorPage*>(m_pages.currentWidget());
    return editor != nullptr ? &editor->history() : nullptr;
}

bool EditMenu::undoesDeletion() const {
    // Once the user has gone on to edit text, a Ctrl+Z too many must not bring an experiment back.
    const bool isAtText = configHistory() != nullptr || abilitiesOf(m_focus).isEditable;
    return m_deletions.canUndo() && (m_isDeletionLast || !isAtText);
}

void EditMenu::undo() {
    if (undoesDeletion()) {
        m_deletions.undo();
    } else if (QTextDocument* history = configHistory()) {
        history->undo();
    } else {
        pressOnFocus(QKeySequence::Undo);
    }
}

void EditMenu::redo() {
    if (QTextDocument* history = configHistory()) {
        history->redo();
    } else {
        pressOnFocus(QKeySequence::Redo);
    }
}

void EditMenu::pressOnFocus(QKeySequence::StandardKey key) {
    if (!m_focus || !m_focus->isVisible()) {
        return;
    }
    const QKeySequence keys(key);
    for (QAction* own : m_focus->actions()) {
        if (own->shortcuts().contains(keys)) {
            own->trigger();
            return;
        }
    }
    // Not through the application, which would offer the key to the shortcuts first, and so to this menu again.
    QKeyEvent press(QEvent::KeyPress, keys[0].key(), keys[0].keyboardModifiers());
    static_cast<QObject*>(m_focus)->event(&press);
}

} // namespace thresher::gui
