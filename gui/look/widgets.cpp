#include "gui/look/widgets.h"

#include "gui/look/display.h"
#include "gui/look/flat_style.h"

#include <QComboBox>
#include <QEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace thresher::gui {
namespace {

void setUpLabel(QLabel& label, TextRole role, const QString& text) {
    label.setTextFormat(Qt::PlainText);
    label.setText(text);
    label.setFont(fontFor(role));
    label.setForegroundRole(role == TextRole::Caption ? QPalette::PlaceholderText : QPalette::WindowText);
}

template <class Layout>
Layout* lineUp(std::initializer_list<LayoutItem> members, int spacing) {
    auto* layout = new Layout;
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (const LayoutItem& member : members) {
        if (member.widget != nullptr) {
            layout->addWidget(member.widget, member.stretch);
        } else if (member.layout != nullptr) {
            layout->addLayout(member.layout, member.stretch);
        } else {
            layout->addStretch(member.stretch);
        }
    }
    return layout;
}

} // namespace

QLabel* makeTag(TextRole role, const QString& text) {
    auto* label = new QLabel;
    setUpLabel(*label, role, text);
    return label;
}

QLabel* makeLabel(TextRole role, const QString& text) {
    QLabel* label = makeTag(role, text);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    // A long word of the user's must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

LineLabel::LineLabel(TextRole role, const QString& text) {
    setUpLabel(*this, role, text);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QSize LineLabel::minimumSizeHint() const {
    return {fontMetrics().averageCharWidth() * 2, fontMetrics().height()};
}

bool LineLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && (toolTip().isEmpty() || property("hasOwnTextAsTip").toBool())) {
        setProperty("hasOwnTextAsTip", true);
        setToolTip(sizeHint().width() > width() ? asToolTip(text()) : QString());
    }
    return QLabel::event(event);
}

void LineLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).drawText(
        contentsRect(), static_cast<int>(alignment()),
        fontMetrics().elidedText(QString(text()).replace('\n', ' '), Qt::ElideRight, contentsRect().width() + 1));
}

void Symbol::setIcon(QIcon icon) {
    m_icon = std::move(icon);
    update();
}

void Symbol::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

Card::Card(QLayout* contents, int margin) {
    setBackgroundRole(QPalette::Base);
    if (contents != nullptr) {
        contents->setContentsMargins(margin, margin, margin, margin);
        setLayout(contents);
    }
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintPanel(painter, rect(), theme().surface, theme().line, 8);
}

QPushButton* makeButton(const QString& text, const QString& iconName, const Callback& callback) {
    auto* button = new QPushButton(iconName.isEmpty() ? QIcon() : icon(iconName), text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, callback);
    return button;
}

QPushButton* makePrimaryButton(const QString& text, const QString& iconName, const Callback& callback) {
    QPushButton* button = makeButton(text, {}, callback);
    button->setIcon(iconName.isEmpty() ? QIcon() : icon(iconName, &Theme::onAccent));
    button->setProperty(FlatStyle::primaryProperty, true);
    return button;
}

QToolButton* makeIconButton(const QString& name, const QString& iconName, const Callback& callback) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName, &Theme::muted));
    button->setText(name);
    button->setToolTip(asToolTip(name));
    button->setAutoRaise(true);
    QObject::connect(button, &QToolButton::clicked, button, callback);
    return button;
}

QToolButton* makeMenuButton(const QString& name, QMenu* menu) {
    QToolButton* button = makeIconButton(name, "more", [] {});
    QObject::connect(button, &QToolButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    return button;
}

QPushButton* makeButton(QAction* action) {
    QPushButton* button = makeButton({}, {}, [action] { action->trigger(); });
    const auto follow = [button, action] {
        button->setText(action->text());
        button->setIcon(action->icon());
        button->setEnabled(action->isEnabled());
        button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    };
    QObject::connect(action, &QAction::changed, button, follow);
    follow();
    return button;
}

QAction* makeAction(QObject* parent, const QString& text, const QString& iconName, const Callback& callback,
                    const QKeySequence& keys) {
    auto* action = new QAction(iconName.isEmpty() ? QIcon() : icon(iconName), text, parent);
    action->setShortcut(keys);
    QObject::connect(action, &QAction::triggered, parent, callback);
    return action;
}

QComboBox* makeChoice(const QString& name, const QStringList& choices) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaximumWidth(box->fontMetrics().averageCharWidth() * 44);
    box->setMaxVisibleItems(20);
    box->addItems(choices);
    return box;
}

QLineEdit* makeField(const QString& name, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(placeholder);
    field->setTextMargins(4, 0, 4, 0);
    // What is dropped is for the page or the window.
    field->setAcceptDrops(false);
    return field;
}

QLineEdit* makeSearchField(const QString& name, const QString& placeholder) {
    QLineEdit* field = makeField(name, placeholder);
    field->setObjectName(searchFieldName);
    field->addAction(icon("search", &Theme::muted), QLineEdit::LeadingPosition);
    field->setTextMargins({});
    return field;
}

void setUpTextView(QPlainTextEdit& view, const QString& name) {
    view.setAccessibleName(name);
    view.setReadOnly(true);
    view.setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view.setFont(fontFor(TextRole::Code));
    view.setAcceptDrops(false);
    view.document()->setDocumentMargin(8);
}

QPlainTextEdit* makeTextView(const QString& name) {
    auto* view = new QPlainTextEdit;
    setUpTextView(*view, name);
    return view;
}

QTabWidget* makeTabs(const QString& name) {
    auto* tabs = new QTabWidget;
    setUpTabs(*tabs, name);
    return tabs;
}

void setUpTabs(QTabWidget& tabs, const QString& name) {
    tabs.setAccessibleName(name);
    tabs.tabBar()->setAccessibleName(name);
}

QScrollArea* makeScrollArea(QWidget* contents) {
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(contents);
    return area;
}

QSplitter* makeSplitter(Qt::Orientation orientation, const QString& key,
                        std::initializer_list<std::pair<QWidget*, int>> shares) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto& [widget, share] : shares) {
        splitter->addWidget(widget);
        widget->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        sizes << share * 100;
    }
    splitter->setSizes(sizes);
    splitter->setProperty("firstSizes", QVariant::fromValue(sizes));
    splitter->restoreState(QSettings().value("layout/" + key).toByteArray());
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { QSettings().setValue("layout/" + key, splitter->saveState()); });
    return splitter;
}

void resetSplitters(QWidget& window) {
    QSettings().remove("layout");
    for (QSplitter* splitter : window.findChildren<QSplitter*>()) {
        splitter->setSizes(splitter->property("firstSizes").value<QList<int>>());
    }
}

QHBoxLayout* row(std::initializer_list<LayoutItem> members, int spacing) {
    return lineUp<QHBoxLayout>(members, spacing);
}

QVBoxLayout* column(std::initializer_list<LayoutItem> members, int spacing) {
    return lineUp<QVBoxLayout>(members, spacing);
}

QWidget* widgetOf(QLayout* layout, const QMargins& margins) {
    auto* widget = new QWidget;
    layout->setContentsMargins(margins);
    widget->setLayout(layout);
    return widget;
}

void layOutPage(QWidget& page, std::initializer_list<LayoutItem> members) {
    page.setLayout(column(members));
    page.layout()->setContentsMargins(16, 12, 16, 12);
}

QWidget* layOutTab(QWidget* tab, std::initializer_list<LayoutItem> members, int spacing) {
    tab->setLayout(column(members, spacing));
    tab->layout()->setContentsMargins(0, 8, 0, 0);
    return tab;
}

void confirm(QWidget* parent, const QString& question, const QString& consent, const Callback& callback) {
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    QPushButton* accept = box->addButton(consent, QMessageBox::AcceptRole);
    accept->setProperty(FlatStyle::destructiveProperty, true);
    QObject::connect(accept, &QPushButton::clicked, parent, callback, Qt::QueuedConnection);
    box->setDefaultButton(box->addButton(QCoreApplication::translate("Widgets", "Keep it"), QMessageBox::RejectRole));
    box->open();
}

} // namespace thresher::gui
