#include "gui/editor/config_document.h"

#include "gui/editor/hanging_layout.h"

#include <QTextCursor>

namespace thresher::gui {

ConfigDocument::ConfigDocument(const QString& text, QObject* parent)
    : QObject(parent), m_yaml(text), m_report(checkConfig(text.toStdString())) {
    m_document.setDocumentLayout(new HangingLayout(&m_document));
    m_document.setPlainText(text);
    m_typing.setSingleShot(true);
    m_typing.setInterval(120);
    connect(&m_typing, &QTimer::timeout, this, &ConfigDocument::settle);
    connect(&m_document, &QTextDocument::contentsChanged, &m_typing, qOverload<>(&QTimer::start));
}

QString ConfigDocument::text() const {
    // Not `toPlainText`, which would turn no-break spaces into plain ones.
    return m_document.toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void ConfigDocument::edit(const Edit& edit, const QString& series) {
    settle();
    if (const Message error = errorOf([&] { replaceText(edit(m_yaml).text(), series); })) {
        Q_EMIT changed();
        Q_EMIT refused(error);
    }
}

void ConfigDocument::replaceText(const QString& text, const QString& series) {
    const QString old = this->text();
    if (text == old) {
        return;
    }
    // Only what differs, so that the cursor and the scrolling stay.
    auto head = std::ranges::mismatch(old, text).in1 - old.begin();
    head -= head > 0 && old[head - 1].isHighSurrogate() ? 1 : 0;
    auto tail = std::mismatch(old.rbegin(), old.rend() - head, text.rbegin(), text.rend() - head).first - old.rbegin();
    tail -= tail > 0 && old[old.size() - tail].isLowSurrogate() ? 1 : 0;
    QTextCursor cursor(&m_document);
    if (!series.isEmpty() && series == m_series) {
        cursor.joinPreviousEditBlock();
    } else {
        cursor.beginEditBlock();
    }
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(old.size() - tail), QTextCursor::KeepAnchor);
    cursor.insertText(text.sliced(head, text.size() - head - tail));
    cursor.endEditBlock();
    settle();
    m_series = series;
    Q_EMIT editedAt(cursor.position());
}

void ConfigDocument::settle() {
    m_typing.stop();
    if (const QString now = text(); now != m_yaml.text()) {
        m_series.clear();
        m_yaml = YamlText(now);
        m_report = checkConfig(now.toStdString());
        Q_EMIT changed();
    }
}

} // namespace thresher::gui
