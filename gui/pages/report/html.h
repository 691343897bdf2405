#pragma once

#include "common/config/secrets.h"

#include <QColor>
#include <QString>

#include <functional>

namespace thresher::gui {

/// Builds a page. Only literals become markup: all else has its secrets masked, and is escaped.
class Html {
public:
    /// An attribute with an empty value is left out.
    using Attributes = std::vector<std::pair<const char*, QString>>;

    explicit Html(Secrets secrets) : m_secrets(std::move(secrets)) {}

    void text(const QString& text);
    void element(const char* tag, const QString& text, const Attributes& attributes = {});
    void nest(const char* tag, const Attributes& attributes, const std::function<void()>& fill);
    /// One without an end, such as an image.
    void single(const char* tag, const Attributes& attributes);
    void dot(const QColor& colour);
    /// A drawing of Qt's, inline. Only shapes and text pass, and its ids become unique in the page.
    void drawing(QString svg, const QString& label);
    /// A paragraph in small print; nothing for an empty text.
    void remark(const QString& text);

    /// For text that will be cut short, after which a secret in it could not be found.
    [[nodiscard]] QString masked(const QString& text) const;
    [[nodiscard]] const Secrets& secrets() const { return m_secrets; }
    [[nodiscard]] qsizetype size() const { return m_body.size(); }
    /// The whole file. Its policy allows its own style and script and its embedded images, and nothing else.
    [[nodiscard]] QByteArray document(const QString& title) const;

private:
    [[nodiscard]] QString escaped(const QString& text) const { return masked(text).toHtmlEscaped(); }

    Secrets m_secrets;
    QString m_body;
    int m_drawings = 0;
};

} // namespace thresher::gui
