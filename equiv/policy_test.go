package equiv_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

func principal(kind, value, resource string) string {
	return `{"Statement":{"Principal":{"` + kind + `":` + value + `},"Resource":"` + resource + `"}}`
}

func condition(operator, values string) string {
	return `{"Statement":{"Condition":{"` + operator + `":{"key":` + values + `}}}}`
}

var policyPairs = []formtest.Pair{
	same("one-element lists", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*"}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":["store:Get"],"Resource":["box/logs/*"]}]}`),
	same("principal order", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*","Principal":{"AWS":["role/beta","role/alpha"]}}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*","Principal":{"AWS":["role/alpha","role/beta"]}}]}`),
	same("single principal", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*","Principal":{"AWS":"role/alpha"}}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*","Principal":{"AWS":["role/alpha"]}}]}`),
	same("statement order (IAM)", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*"},{"Effect":"Deny","Action":"store:Put","Resource":"box/logs/*"}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Deny","Action":"store:Put","Resource":"box/logs/*"},{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*"}]}`),
	same("single condition value", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*","Condition":{"StringEquals":{"env":"dev"}}}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*","Condition":{"StringEquals":{"env":["dev"]}}}]}`),
	same("formatting", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*"}]}`, "{\n  \"Statement\": [\n    {\n      \"Action\": \"store:Get\",\n      \"Effect\": \"Allow\",\n      \"Resource\": \"box/logs/*\"\n    }\n  ],\n  \"Version\": \"2012-10-17\"\n}\n"),
	same("resource order", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":["box/a","box/b"]}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":["box/b","box/a"]}]}`),
	same("single NotAction", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Resource":"box/logs/*","NotAction":"store:Put"}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Resource":"box/logs/*","NotAction":["store:Put"]}]}`),
	same("single statement", `{"Statement":{"Action":"a"}}`, `{"Statement":[{"Action":["a"]}]}`),
	same("empty Sid added", `{"Statement":[{"Sid":"","Action":"a"}]}`, `{"Statement":[{"Action":"a"}]}`),
	same("bare bool in a condition", condition("Bool", `"false"`), condition("Bool", `false`)),
	same("bare number in a condition", condition("NumericLessThan", `"90"`), condition("NumericLessThan", `[90]`)),
	same("mixed values in another order", condition("StringEquals", `["10","2",1.10]`), condition("StringEquals", `[2,"1.10",10]`)),
	same("a number's spelling under a numeric operator", condition("NumericEqualsIfExists", `["1.50",1e2]`), condition("NumericEqualsIfExists", `[1.5,100.0]`)),
	same("account id", principal("AWS", `"arn:aws:iam::111122223333:root"`, "*"), principal("AWS", `"111122223333"`, "*")),
	same("account ids sort as ARNs", principal("AWS", `["arn:aws:iam::011122223333:user/a","arn:aws:iam::111122223333:root"]`, "*"), principal("AWS", `["111122223333","arn:aws:iam::011122223333:user/a"]`, "*")),
	same("account id in NotPrincipal", `{"Statement":{"NotPrincipal":{"AWS":"111122223333"}}}`, `{"Statement":{"NotPrincipal":{"AWS":["arn:aws:iam::111122223333:root"]}}}`),
	same("account id in the policy's partition", principal("AWS", `"arn:aws-cn:iam::111122223333:root"`, "arn:aws-cn:s3:::a"), principal("AWS", `"111122223333"`, "arn:aws-cn:s3:::a")),
	differ("partition of a root ARN", principal("AWS", `"arn:aws-cn:iam::111122223333:root"`, "*"), principal("AWS", `"arn:aws:iam::111122223333:root"`, "*")),
	differ("another account", principal("AWS", `"arn:aws:iam::111122223333:root"`, "*"), principal("AWS", `"111122223334"`, "*")),
	differ("a user of the account", principal("AWS", `"arn:aws:iam::111122223333:user/root"`, "*"), principal("AWS", `"111122223333"`, "*")),
	differ("account id in another kind of principal", principal("Federated", `"arn:aws:iam::111122223333:root"`, "*"), principal("Federated", `"111122223333"`, "*")),
	differ("account id in a condition", condition("StringEquals", `"arn:aws:iam::111122223333:root"`), condition("StringEquals", `"111122223333"`)),
	differ("a number's spelling under a string operator", condition("StringEquals", `"1.1"`), condition("StringEquals", `1.10`)),
	differ("null in a condition", condition("Null", `"null"`), condition("Null", `null`)),
	differ("a bool outside a condition", `{"Statement":{"Sid":"true"}}`, `{"Statement":{"Sid":true}}`),
	differ("NotAction", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*"}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Resource":"box/logs/*","NotAction":"store:Get"}]}`),
	differ("resource case", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*"}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/Logs/*"}]}`),
	differ("same length, action lost", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":["store:Get","store:Put"],"Resource":"box/logs/*"}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":["store:Get","store:Get"],"Resource":"box/logs/*"}]}`),
	differ("resources swapped between statements", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*"},{"Effect":"Allow","Action":"store:Put","Resource":"box/tmp/*"}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/tmp/*"},{"Effect":"Allow","Action":"store:Put","Resource":"box/logs/*"}]}`),
	differ("condition added", `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*"}]}`, `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"store:Get","Resource":"box/logs/*","Condition":{"Bool":{"tls":"true"}}}]}`),
	differ("non-IAM document on create", "", `{"schedules":{"daily":{}}}`),
	differ("Sid renamed", `{"Statement":[{"Sid":"x"}]}`, `{"Statement":[{"Sid":"y"}]}`),
	differ("anyone against any account", `{"Statement":[{"Principal":"*"}]}`, `{"Statement":[{"Principal":{"AWS":"*"}}]}`),
	differ("empty list against absent", `{"Statement":[{"NotAction":[]}]}`, `{"Statement":[{}]}`),
	differ("nested list", `{"Statement":[{"Principal":["a"]}]}`, `{"Statement":[{"Principal":[["a"]]}]}`),
	differ("array outside the grammar", `{"Steps":[1,2]}`, `{"Steps":[2,1]}`),
	differ("large condition values", `{"Statement":[{"Condition":{"N":{"n":9007199254740995}}}]}`, `{"Statement":[{"Condition":{"N":{"n":9007199254740996}}}]}`),
}

func TestPolicy(t *testing.T) { formtest.Form(t, equiv.Policy, policyPairs) }

func FuzzPolicy(f *testing.F) { formtest.Fuzz(f, equiv.Policy, policyPairs) }
