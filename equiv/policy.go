package equiv

import (
	"strings"
	"sync"

	"github.com/tfschemakit/tfschemakit/internal/attrpath"
	"github.com/tfschemakit/tfschemakit/internal/jsondoc"
)

// Policy compares access policies in the IAM grammar. It is [JSON], with these additions:
//
//   - Statements, actions, resources, principals and condition values are unordered lists.
//   - A list of one element equals that element.
//   - A number or bool in a condition equals the same characters in quotes.
//   - An empty Sid equals an absent one.
//   - An account id in an AWS principal equals that account's root ARN, which the
//     canonical string has. The partition is "aws", unless an ARN in the policy
//     has another one, such as "aws-cn".
//
// Do not use it for a grammar in which the first matching statement applies.
//
//	equal:     "Action":"s3:Get*" and "Action":["s3:Get*"]; the conditions false and "false", or 90 and "90"
//	different: "Principal":"*" and "Principal":{"AWS":"*"}; any change of case
func Policy(s string) (string, error) {
	rules := policyRules()
	canonical, err := jsondoc.CanonicalWith(s, rules["aws"])
	if err != nil {
		return "", err
	}
	// Without an AWS principal, every partition gives the same result.
	if !strings.Contains(canonical, `AWS":[`) {
		return canonical, nil
	}
	for _, partition := range otherPartitions {
		if strings.Contains(canonical, `"arn:`+partition+":") {
			return jsondoc.CanonicalWith(s, rules[partition])
		}
	}
	return canonical, nil
}

var otherPartitions = []string{"aws-cn", "aws-us-gov", "aws-eusc", "aws-iso", "aws-iso-b", "aws-iso-e", "aws-iso-f"}

// policyRules returns the rules by partition.
var policyRules = sync.OnceValue(func() map[string]*jsondoc.Rules {
	rules := map[string]*jsondoc.Rules{"aws": buildPolicyRules("aws")}
	for _, partition := range otherPartitions {
		rules[partition] = buildPolicyRules(partition)
	}
	return rules
})

func buildPolicyRules(partition string) *jsondoc.Rules {
	lists := []string{
		"Statement",
		"Statement.*.Action", "Statement.*.NotAction",
		"Statement.*.Resource", "Statement.*.NotResource",
		"Statement.*.Principal.*", "Statement.*.NotPrincipal.*",
		"Statement.*.Condition.*.*",
	}
	expandAccountID := func(principal string) (string, error) {
		const accountIDLength = 12
		if len(principal) != accountIDLength || strings.Trim(principal, "0123456789") != "" {
			return principal, nil
		}
		return "arn:" + partition + ":iam::" + principal + ":root", nil
	}
	rules := JSONOptions{
		Unordered: lists,
		OneOrMany: lists,
		Defaults:  map[string]string{"Statement.*.Sid": `""`},
		Forms:     map[string]Form{"Statement.*.Principal.AWS.*": expandAccountID, "Statement.*.NotPrincipal.AWS.*": expandAccountID},
	}.compile("equiv.Policy")

	addConditionRule := func(kind jsonRuleKind, operator string) {
		path, _ := attrpath.Parse("Statement.*.Condition." + operator + ".*.*") // the operators below are valid steps
		rules = append(rules, jsonRule{kind: kind, path: path})
	}
	// To a string operator, 1.10 and 1.1 are different values.
	addConditionRule(literalAsString, "*")
	for _, comparison := range []string{"Equals", "NotEquals", "LessThan", "LessThanEquals", "GreaterThan", "GreaterThanEquals"} {
		addConditionRule(canonicalAsString, "Numeric"+comparison)
		addConditionRule(canonicalAsString, "Numeric"+comparison+"IfExists")
	}
	return buildRules(rules)
}
