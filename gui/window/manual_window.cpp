#include "gui/window/manual_window.h"

#include "common/os/places.h"
#include "gui/look/display.h"
#include "gui/look/widgets.h"

#include <QDesktopServices>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QShortcut>
#include <QSplitter>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace thresher::gui {
namespace {

enum ManualRole : std::uint16_t { FileRole = Qt::UserRole, MarkdownRole };

/// Qt would show pictures at their full size, and make the page scroll sideways.
class ManualText : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override {
        QVariant loaded = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) {
            return loaded;
        }
        QImage picture = QImage::fromData(loaded.toByteArray());
        const double room = viewport()->width() - (2 * document()->documentMargin()) - 16;
        if (room > 0 && picture.width() > room) {
            picture = picture.scaledToWidth(qRound(room * devicePixelRatioF()), Qt::SmoothTransformation);
            picture.setDevicePixelRatio(devicePixelRatioF());
        }
        return picture;
    }
};

/// As links between the pages name a heading.
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w\- ])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// Qt's reader of Markdown leaves out the space around headings and in tables, and the headings' anchors.
void finishPage(QTextDocument& page) {
    QTextCursor cursor(&page);
    cursor.beginEditBlock();
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
            format.setTopMargin(block == page.begin() ? 0 : 20);
            format.setBottomMargin(6);
            cursor.setPosition(block.position());
            cursor.setBlockFormat(format);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({anchorOf(block.text())});
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(anchor);
        }
    }
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellPadding(5);
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderBrush(theme().line);
            format.setBottomMargin(10);
            table->setFormat(format);
        }
    }
    cursor.endEditBlock();
}

} // namespace

QDir documentsFolder() {
    return {textOf(programFolder().parent_path() / "share/doc/thresher")};
}

ManualWindow::ManualWindow(const QDir& folder, QWidget* parent)
    : QDialog(parent), m_folder(folder), m_search(makeSearchField(tr("Search the manual"), tr("Search the manual"))),
      m_pages(new QListWidget), m_text(new ManualText) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Manual"));
    m_pages->setAccessibleName(tr("Pages"));
    m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_text->setAccessibleName(tr("Manual"));
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(20);
    QToolButton* back = makeIconButton(tr("Back"), "back", [this] { m_text->backward(); });
    back->setEnabled(false);
    QWidget* contents = widgetOf(column({row({back, {m_search, 1}}, 4), m_pages}));
    layOutPage(*this, {makeSplitter(Qt::Horizontal, "manual", {{contents, 26}, {m_text, 74}})});
    resize(1080, 680);
    listPages();
    connect(m_text, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(m_text, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
    connect(m_text, &QTextBrowser::sourceChanged, this, &ManualWindow::onPageShown);
    connect(m_pages, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* page) {
        if (page != nullptr) {
            follow(QUrl::fromLocalFile(page->data(FileRole).toString()));
        }
    });
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (!m_text->find(m_search->text())) {
            m_text->moveCursor(QTextCursor::Start);
            m_text->find(m_search->text());
        }
    });
    new QShortcut(QKeySequence::Find, this, [this] { m_search->setFocus(); });
    m_search->setFocus();
    // Once it is laid out, since the pictures are fitted to its width.
    QMetaObject::invokeMethod(
        this, [this] { follow(QUrl::fromLocalFile(m_folder.filePath("window.md"))); }, Qt::QueuedConnection);
}

void ManualWindow::listPages() {
    for (const QFileInfo& page : m_folder.entryInfoList({"*.md"}, QDir::Files)) {
        if (QFile file(page.filePath()); file.open(QIODevice::ReadOnly)) {
            const QString markdown = file.readAll();
            auto* item = new QListWidgetItem(markdown.section('\n', 0, 0).remove('#').remove('`').trimmed(), m_pages);
            item->setData(FileRole, page.filePath());
            item->setData(MarkdownRole, markdown);
        }
    }
    m_pages->sortItems();
}

void ManualWindow::follow(const QUrl& link) {
    const QUrl target = m_text->source().resolved(link);
    if (target.scheme() == "https") {
        QDesktopServices::openUrl(target);
    } else if (QFileInfo(target.toLocalFile()).isFile()) {
        m_text->setSource(target);
    }
}

void ManualWindow::onPageShown(const QUrl& page) {
    finishPage(*m_text->document());
    if (page.hasFragment()) {
        m_text->scrollToAnchor(page.fragment());
    } else if (!m_search->text().isEmpty()) {
        m_text->find(m_search->text());
    }
    const QSignalBlocker quiet(m_pages);
    for (int row = 0; row < m_pages->count(); ++row) {
        if (m_pages->item(row)->data(FileRole) == page.toLocalFile()) {
            m_pages->setCurrentRow(row);
        }
    }
}

void ManualWindow::search() {
    const QString words = m_search->text();
    for (int row = 0; row < m_pages->count(); ++row) {
        QListWidgetItem* page = m_pages->item(row);
        page->setHidden(!page->data(MarkdownRole).toString().contains(words, Qt::CaseInsensitive));
    }
    m_text->moveCursor(QTextCursor::Start);
    m_text->find(words);
}

} // namespace thresher::gui
