#include "common/config/describe.h"
#include "common/config/keys.h"

namespace thresher {
namespace {

using namespace key_types;

Json schemaOf(const Key& key);

Json ofType(const char* type) {
    return {{"type", type}};
}

Json listOf(const Json& items) {
    return {{"type", "array"}, {"items", items}};
}

Json mapOf(const std::vector<std::string>& names, const Json& each) {
    Json schema{{"type", "object"}, {"additionalProperties", false}};
    for (const std::string& name : names) {
        schema["properties"][name] = each;
    }
    return schema;
}

Json anyOf(const Json& first, const Json& second) {
    return {{"anyOf", Json::array({first, second})}};
}

Json bounded(const Key& key, const char* type) {
    Json schema = ofType(type);
    for (const auto& [name, limit] :
         {std::pair{"minimum", key.minimum}, {"exclusiveMinimum", key.above}, {"maximum", key.maximum}}) {
        if (limit) {
            schema[name] = static_cast<std::int64_t>(*limit);
        }
    }
    return schema;
}

Json groupSchema(const Key& key) {
    Json schema = mapOf({}, {});
    for (const Key& child : key.children) {
        Json property = schemaOf(child);
        if (!child.required && child.type != Any) {
            property = anyOf(property, ofType("null"));
        }
        if (!child.help.empty() || !child.acts) {
            property["description"] = child.acts ? child.help : "Accepted for Determined's configs; it has no effect.";
        }
        if (!child.fallback.is_null()) {
            property["default"] = child.fallback;
        }
        schema["properties"][child.name] = property;
        if (child.required && child.onlyFor.empty()) {
            schema["required"].push_back(child.name);
        } else if (child.required) {
            Json rule;
            rule["if"]["properties"][key.selector]["enum"] = child.onlyFor;
            rule["then"]["required"].push_back(child.name);
            schema["allOf"].push_back(rule);
        }
    }
    return schema;
}

Json schemaOf(const Key& key) {
    Json text{{"type", Json::array({"string", "number", "boolean"})}};
    switch (key.type) {
    case Text:
        return text;
    case Boolean:
        return ofType("boolean");
    case Integer:
        return bounded(key, "integer");
    case Number:
        return bounded(key, "number");
    case Choice:
        return {{"enum", key.choices}};
    case Length: {
        Json withUnit = mapOf(lengthUnits(), bounded(key, "integer"));
        withUnit["minProperties"] = withUnit["maxProperties"] = 1;
        return anyOf(bounded(key, "integer"), withUnit);
    }
    case TextList:
        return listOf(text);
    case IntegerList:
        return listOf(bounded(key, "integer"));
    case ValueList:
        return {{"type", "array"}, {"minItems", 1}};
    case Command:
        return anyOf(text, listOf(text));
    case Variables: {
        const Json assignments = listOf({{"type", "string"}, {"pattern", "^[^=]+="}});
        return anyOf(assignments, mapOf(deviceNames(), anyOf(assignments, ofType("null"))));
    }
    case Group:
        return groupSchema(key);
    case FreeMap:
        return ofType("object");
    case Hyperparameters:
        return {{"type", "object"}, {"additionalProperties", {{"$ref", "#/$defs/hyperparameter"}}}};
    case Links: {
        const Json folder{{"type", "string"}, {"pattern", "^~?/"}};
        return {{"type", "object"},
                {"additionalProperties", anyOf(folder, {{"type", "object"}, {"additionalProperties", folder}})}};
    }
    case Any:
        break;
    }
    return Json::object();
}

} // namespace

Json configJsonSchema() {
    Json schema = schemaOf(experimentKeys());
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema";
    schema["title"] = "Thresher experiment config";
    Json& hyperparameter = schema["$defs"]["hyperparameter"];
    hyperparameter["if"] = {{"type", "object"}, {"required", Json::array({"type"})}};
    hyperparameter["then"] = schemaOf(hyperparameterKeys());
    hyperparameter["else"]["additionalProperties"]["$ref"] = "#/$defs/hyperparameter";
    return schema;
}

} // namespace thresher
