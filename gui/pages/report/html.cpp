#include "gui/pages/report/html.h"

#include "gui/pages/report/report_style.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QRegularExpression>
#include <QXmlStreamReader>

namespace thresher::gui {
namespace {

QString policyHashOf(const char* source) {
    return "'sha256-" + QCryptographicHash::hash(source, QCryptographicHash::Sha256).toBase64() + "'";
}

} // namespace

void Html::text(const QString& text) {
    m_body += escaped(text);
}

void Html::element(const char* tag, const QString& text, const Attributes& attributes) {
    nest(tag, attributes, [&] { this->text(text); });
}

void Html::nest(const char* tag, const Attributes& attributes, const std::function<void()>& fill) {
    single(tag, attributes);
    fill();
    m_body += "</" + QString(tag) + '>';
}

void Html::single(const char* tag, const Attributes& attributes) {
    m_body += '<' + QString(tag);
    for (const auto& [name, value] : attributes) {
        if (!value.isEmpty()) {
            m_body += ' ' + QString(name) + "=\"" + escaped(value) + '"';
        }
    }
    m_body += '>';
}

void Html::dot(const QColor& colour) {
    nest("svg", {{"class", "dot"}, {"viewBox", "-1 -1 2 2"}, {"aria-hidden", "true"}},
         [&] { element("circle", {}, {{"r", "1"}, {"fill", colour.name()}}); });
}

void Html::drawing(QString svg, const QString& label) {
    static const QRegularExpression foreignToXml(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    static const QStringList shapes{"svg",  "g",      "defs", "clipPath", "path",    "polyline",       "polygon",
                                    "rect", "circle", "line", "text",     "ellipse", "linearGradient", "stop"};
    const QString prefix = QString("d%1-").arg(++m_drawings);
    QXmlStreamReader reader(svg.remove(foreignToXml));
    QStringList open;
    while (!reader.atEnd()) {
        reader.readNext();
        if (reader.isStartElement() && !shapes.contains(reader.name())) {
            reader.skipCurrentElement();
        } else if (reader.isStartElement()) {
            m_body += '<' + reader.name().toString();
            for (const QXmlStreamAttribute& attribute : reader.attributes()) {
                const QString name = attribute.qualifiedName().toString();
                // The reader may lack our font.
                const QString value = attribute.value().toString().replace("url(#", "url(#" + prefix) +
                                      (name == "font-family" ? ",sans-serif" : "");
                // The page gives a drawing its size.
                if (!open.isEmpty() || name == "viewBox") {
                    m_body += ' ' + name + "=\"" + (name == "id" ? prefix : QString()) + value.toHtmlEscaped() + '"';
                }
            }
            m_body += open.isEmpty() ? R"( role="img" aria-label=")" + escaped(label) + "\">" : QString('>');
            open << reader.name().toString();
        } else if (reader.isEndElement()) {
            m_body += "</" + open.takeLast() + '>';
        } else if (reader.isCharacters() && !reader.isWhitespace()) {
            text(reader.text().toString());
        }
    }
    if (reader.hasError()) {
        throw std::runtime_error(reader.errorString().toStdString());
    }
}

void Html::remark(const QString& text) {
    if (!text.isEmpty()) {
        element("p", text, {{"class", "remark"}});
    }
}

QString Html::masked(const QString& text) const {
    return m_secrets.isEmpty() ? text : QString::fromStdString(m_secrets.masked(text.toStdString()));
}

QByteArray Html::document(const QString& title) const {
    const QString policy = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; style-src " +
                           policyHashOf(reportStyle) + "; script-src " + policyHashOf(reportScript);
    return QString(R"(<!DOCTYPE html>
<html lang="%1"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%2">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%3</title><link rel="icon" href="data:,"><style>%4</style></head>
<body>%5<script>%6</script></body></html>
)")
        .arg(QCoreApplication::translate("Html", "en", "The tag of this language"), policy, escaped(title),
             QString(reportStyle), m_body, QString(reportScript))
        .toUtf8();
}

} // namespace thresher::gui
