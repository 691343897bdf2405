#include "gui/window/about_dialog.h"

#include "gui/look/widgets.h"
#include "gui/window/manual_window.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace thresher::gui {

AboutDialog::AboutDialog(QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("About Thresher"));
    QTabWidget* texts = makeTabs(tr("Licences"));
    for (const auto& [name, title] :
         {std::pair{"LICENSE", tr("Thresher's licence")}, {"third-party-desktop.txt", tr("Libraries")}}) {
        if (QFile file(documentsFolder().filePath(name)); file.open(QIODevice::ReadOnly)) {
            QPlainTextEdit* text = makeTextView(title);
            text->setPlainText(file.readAll());
            texts->addTab(layOutTab(new QWidget, {text}), title);
        }
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const QString version =
        tr("Version %1, with Qt %2 on %3").arg(THRESHER_VERSION, qVersion(), QApplication::platformName());
    layOutPage(
        *this,
        {row({new Symbol(QApplication::windowIcon(), 48),
              {column({makeTag(TextRole::Title, "Thresher"), makeLabel(TextRole::Caption, version)}, 0), 1}},
             12),
         makeLabel(TextRole::Body,
                   tr("Thresher is under the Apache License 2.0. This window uses Qt, under the LGPL 3.0, and "
                      "Qt Charts, under the GPL 3.0. So the window can be passed on only under the GPL 3.0, with "
                      "its source. Nothing that your code links or imports depends on Qt.")),
         makeLabel(TextRole::Caption, tr("It comes with no warranty. The demo's images are from Zalando Research's "
                                         "Fashion-MNIST, under the MIT licence.")),
         {texts, 1},
         buttons});
    texts->setVisible(texts->count() > 0);
    const int width = fontMetrics().averageCharWidth() * 104;
    resize(width, texts->count() > 0 ? fontMetrics().height() * 36 : heightForWidth(width));
}

} // namespace thresher::gui
