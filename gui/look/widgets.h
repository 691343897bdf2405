#pragma once

#include "gui/look/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QScrollArea;
class QSplitter;
class QTabWidget;

namespace thresher::gui {

/// A label that wraps, and never reads its text as HTML.
QLabel* makeLabel(TextRole role, const QString& text = {});
/// The same on one line, for a few words of ours.
QLabel* makeTag(TextRole role, const QString& text = {});

/// One line of any length, which ends in "…" where it does not fit, and is whole in its tooltip.
class LineLabel : public QLabel {
    Q_OBJECT

public:
    explicit LineLabel(TextRole role, const QString& text = {});

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// An icon that only decorates.
class Symbol : public QWidget {
public:
    Symbol(QIcon icon, int side) : m_icon(std::move(icon)) { setFixedSize(side, side); }

    void setIcon(QIcon icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

/// A raised surface.
class Card : public QWidget {
public:
    explicit Card(QLayout* contents = nullptr, int margin = 12);

protected:
    void paintEvent(QPaintEvent* event) override;
};

using Callback = std::function<void()>;

QPushButton* makeButton(const QString& text, const QString& iconName, const Callback& callback);
/// The main action of its view.
QPushButton* makePrimaryButton(const QString& text, const QString& iconName, const Callback& callback);
/// `name` is its tooltip, and what a screen reader says.
QToolButton* makeIconButton(const QString& name, const QString& iconName, const Callback& callback);
QToolButton* makeMenuButton(const QString& name, QMenu* menu);
/// A button that follows the action's text, icon and state.
QPushButton* makeButton(QAction* action);
QAction* makeAction(QObject* parent, const QString& text, const QString& iconName, const Callback& callback,
                    const QKeySequence& keys = {});

QComboBox* makeChoice(const QString& name, const QStringList& choices = {});
QLineEdit* makeField(const QString& name, const QString& placeholder = {});
/// Ctrl+F goes to the first of these on screen.
QLineEdit* makeSearchField(const QString& name, const QString& placeholder);
inline constexpr const char* searchFieldName = "search";
/// Text to read and copy, in a font of even width.
QPlainTextEdit* makeTextView(const QString& name);
void setUpTextView(QPlainTextEdit& view, const QString& name);
QTabWidget* makeTabs(const QString& name);
void setUpTabs(QTabWidget& tabs, const QString& name);
QScrollArea* makeScrollArea(QWidget* contents);
/// A splitter that remembers its sizes under `key`.
QSplitter* makeSplitter(Qt::Orientation orientation, const QString& key,
                        std::initializer_list<std::pair<QWidget*, int>> shares);

/// Forgets the stored sizes of all splitters, and gives the window's splitters their first sizes again.
void resetSplitters(QWidget& window);

/// A member of a row or column, with its share of the spare room. `{}` is that room itself.
struct LayoutItem {
    LayoutItem() = default;
    LayoutItem(QWidget* widget, int stretch = 0) : widget(widget), stretch(stretch) {}
    LayoutItem(QLayout* layout, int stretch = 0) : layout(layout), stretch(stretch) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 1;
};

QHBoxLayout* row(std::initializer_list<LayoutItem> members, int spacing = 8);
QVBoxLayout* column(std::initializer_list<LayoutItem> members, int spacing = 8);
QWidget* widgetOf(QLayout* layout, const QMargins& margins = {});
/// Gives a page or a dialog its column, and the margins that all have.
void layOutPage(QWidget& page, std::initializer_list<LayoutItem> members);

/// The same for what lies under a row of tabs.
QWidget* layOutTab(QWidget* tab, std::initializer_list<LayoutItem> members, int spacing = 8);

/// Asks before what cannot be undone.
void confirm(QWidget* parent, const QString& question, const QString& consent, const Callback& callback);

} // namespace thresher::gui
