#include "gui/editor/yaml_layout.h"

#include <yaml.h>

#include <algorithm>

namespace thresher::gui {
namespace {

class SpanReader {
public:
    explicit SpanReader(const QString& text) : m_text(text), m_bytes(text.toUtf8()) {
        for (qsizetype at = 0; at <= text.size(); ++at) {
            if (at == text.size() || !text[at].isLowSurrogate()) {
                m_offsets.push_back(at);
            }
        }
        yaml_parser_initialize(&m_parser);
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(m_bytes.constData()),
                                     m_bytes.size());
    }
    SpanReader(const SpanReader&) = delete;
    SpanReader& operator=(const SpanReader&) = delete;
    ~SpanReader() {
        yaml_event_delete(&m_event);
        yaml_parser_delete(&m_parser);
    }

    std::optional<YamlSpan> read() {
        next();
        next();
        YamlSpan root{.begin = m_text.size(), .end = m_text.size()};
        if (m_event.type == YAML_DOCUMENT_START_EVENT) {
            next();
            root = node(0);
            while (m_isSound && m_event.type != YAML_STREAM_END_EVENT) {
                next();
            }
        }
        return m_isSound ? std::optional(std::move(root)) : std::nullopt;
    }

private:
    void next() {
        yaml_event_delete(&m_event);
        m_isSound = m_isSound && yaml_parser_parse(&m_parser, &m_event) != 0;
    }

    /// libyaml counts characters, and Qt their halves.
    [[nodiscard]] qsizetype offsetOf(const yaml_mark_t& mark) const {
        return m_offsets[std::min(mark.index, m_offsets.size() - 1)];
    }

    /// Reads the value whose first event is the current one.
    YamlSpan node(int depth) {
        constexpr int deepest = 100;
        YamlSpan span{.begin = offsetOf(m_event.start_mark), .end = offsetOf(m_event.end_mark)};
        span.keyBegin = span.keyEnd = span.begin;
        m_isSound = m_isSound && depth < deepest;
        skipAnchorAndTag(span);
        if (m_event.type == YAML_SCALAR_EVENT) {
            span.key = QString::fromUtf8(reinterpret_cast<const char*>(m_event.data.scalar.value),
                                         static_cast<qsizetype>(m_event.data.scalar.length));
            // A block scalar takes the empty lines after it.
            while (span.end > span.begin && m_text[span.end - 1].isSpace()) {
                --span.end;
            }
        } else if (m_event.type == YAML_ALIAS_EVENT) {
            span.kind = YamlSpan::Kind::Alias;
        } else if (m_isSound) {
            readChildren(span, depth);
        }
        next();
        return span;
    }

    void readChildren(YamlSpan& span, int depth) {
        const bool isMap = m_event.type == YAML_MAPPING_START_EVENT;
        span.kind = isMap ? YamlSpan::Kind::Map : YamlSpan::Kind::List;
        span.isFlow = isMap ? m_event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                            : m_event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        for (next(); m_isSound && m_event.type != YAML_MAPPING_END_EVENT && m_event.type != YAML_SEQUENCE_END_EVENT;) {
            const YamlSpan key = isMap ? node(depth + 1) : YamlSpan{.key = QString::number(span.children.size())};
            YamlSpan& child = span.children.emplace_back(node(depth + 1));
            child.key = key.key;
            if (isMap) {
                child.keyBegin = key.keyBegin;
                child.keyEnd = key.end;
            }
        }
        span.end = span.isFlow || span.children.empty() ? offsetOf(m_event.end_mark) : span.children.back().end;
    }

    void skipAnchorAndTag(YamlSpan& span) const {
        while (span.begin < span.end && (m_text[span.begin] == '&' || m_text[span.begin] == '!')) {
            while (span.begin < span.end && !m_text[span.begin].isSpace()) {
                ++span.begin;
            }
            while (span.begin < span.end && m_text[span.begin].isSpace()) {
                ++span.begin;
            }
        }
    }

    const QString& m_text;
    QByteArray m_bytes;
    std::vector<qsizetype> m_offsets;
    yaml_parser_t m_parser{};
    yaml_event_t m_event{};
    bool m_isSound = true;
};

} // namespace

const YamlSpan* YamlSpan::child(const QString& name) const {
    const auto found = std::ranges::find(children, name, &YamlSpan::key);
    return found == children.end() ? nullptr : &*found;
}

const YamlSpan* YamlSpan::find(const QStringList& path) const {
    const YamlSpan* span = this;
    for (const QString& name : path) {
        span = span != nullptr ? span->child(name) : nullptr;
    }
    return span;
}

std::optional<YamlSpan> layOutYaml(const QString& text) {
    return SpanReader(text).read();
}

} // namespace thresher::gui
