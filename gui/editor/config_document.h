#pragma once

#include "common/config/check.h"
#include "gui/editor/yaml_text.h"

#include <QTextDocument>
#include <QTimer>

namespace thresher::gui {

/// The one text that the form and the YAML view both show and change, and so their one history of undo.
class ConfigDocument : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<YamlText(const YamlText&)>;

    ConfigDocument(const QString& text, QObject* parent);

    [[nodiscard]] QTextDocument* textDocument() { return &m_document; }
    [[nodiscard]] QString text() const;
    /// Both follow typing after a moment, and an edit at once.
    [[nodiscard]] const YamlText& yaml() const { return m_yaml; }
    [[nodiscard]] const ConfigReport& report() const { return m_report; }

    /// One step of undo. Edits in a row with the same `series`, such as the keystrokes in one field, are one together.
    void edit(const Edit& edit, const QString& series = {});
    void replaceText(const QString& text, const QString& series = {});
    /// Brings `yaml` and `report` up to date now.
    void settle();

Q_SIGNALS:
    void changed();
    /// `edit` or `replaceText` has changed the text, up to that position.
    void editedAt(int position);
    void refused(const thresher::Message& why);

private:
    QTextDocument m_document;
    YamlText m_yaml;
    ConfigReport m_report;
    QTimer m_typing;
    QString m_series;
};

} // namespace thresher::gui
