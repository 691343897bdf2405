#include "gui/window/shortcuts_dialog.h"

#include "gui/look/widgets.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QMenuBar>
#include <QRegularExpression>
#include <QScrollArea>

namespace thresher::gui {
namespace {

struct KeyGroup {
    QString title;
    std::vector<std::pair<QString, QKeySequence>> keys;
};

KeyGroup keysOf(const QMenu& menu) {
    // Chinese puts a title's letter behind it, in brackets.
    static const QRegularExpression mnemonic(R"(\(&\w\)|&)");
    KeyGroup group{menu.title().remove(mnemonic)};
    for (const QAction* action : menu.actions()) {
        if (!action->shortcut().isEmpty()) {
            group.keys.emplace_back(action->text().remove("…"), action->shortcut());
        }
    }
    return group;
}

KeyGroup editorKeys() {
    return {ShortcutsDialog::tr("In a config"),
            {{ShortcutsDialog::tr("Save"), QKeySequence::Save},
             {ShortcutsDialog::tr("Test"), Qt::CTRL | Qt::Key_T},
             {ShortcutsDialog::tr("Start"), Qt::CTRL | Qt::Key_Return},
             {ShortcutsDialog::tr("Complete a word"), Qt::CTRL | Qt::Key_Space},
             {ShortcutsDialog::tr("Comment lines out or in"), Qt::CTRL | Qt::Key_Slash},
             {ShortcutsDialog::tr("Close this config"), Qt::CTRL | Qt::Key_W}}};
}

QWidget* makeKeyCard(const KeyGroup& group) {
    QVBoxLayout* lines = column({makeTag(TextRole::Heading, group.title)}, 4);
    for (const auto& [text, keys] : group.keys) {
        lines->addLayout(row({{makeLabel(TextRole::Body, text), 1},
                              makeTag(TextRole::Caption, keys.toString(QKeySequence::NativeText))}));
    }
    lines->addStretch();
    return new Card(lines);
}

} // namespace

ShortcutsDialog::ShortcutsDialog(const QMenuBar& menus, QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Keyboard shortcuts"));
    constexpr int columns = 3;
    auto* cards = new QGridLayout;
    const auto add = [cards](const KeyGroup& group) {
        cards->setColumnStretch(cards->count() % columns, 1);
        cards->addWidget(makeKeyCard(group), cards->count() / columns, cards->count() % columns);
    };
    for (const QAction* menu : menus.actions()) {
        add(keysOf(*menu->menu()));
    }
    add(editorKeys());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    layOutPage(*this, {makeTag(TextRole::Title, windowTitle()), {makeScrollArea(widgetOf(cards)), 1}, buttons});
    resize(fontMetrics().averageCharWidth() * 150, fontMetrics().height() * 36);
}

} // namespace thresher::gui
